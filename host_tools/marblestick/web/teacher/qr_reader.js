// The reader of QR codes in pictures. Its library is a megabyte, so it is fetched only when it is needed.

const OPTIONS = { formats: ["QRCode"], tryHarder: true };
const LONGEST_SIDE = 2400; // of a photograph, since an iPad refuses a large canvas

const canvas = document.createElement("canvas");
let loading = null;

export function loadReader() {
  loading ??= import("./zxing/reader/index.js").then(async (library) => {
    const locateFile = (name) => new URL(`zxing/${name}`, import.meta.url).href;
    await library.prepareZXingModule({ overrides: { locateFile }, fireImmediately: true });
    return library;
  });
  return loading;
}

/** Return the text of each code in a video's frame or a bitmap. */
export async function codesIn(picture, width, height) {
  const { readBarcodes } = await loadReader();
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const found = await readBarcodes(context.getImageData(0, 0, canvas.width, canvas.height), OPTIONS);
  return found.map(({ text }) => text);
}
