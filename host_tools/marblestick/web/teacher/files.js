// The bytes of files that the teacher chose or dropped, and of those in her folders.

import FACTS from "./facts.js";
import { ask } from "./python.js";
import { codesIn } from "./qr_reader.js";

/** Return a file's bytes, or the text of a picture's QR codes. One byte past the limit shows that it is too large. */
export async function readFile(file) {
  const picture = file.type.startsWith("image/") && (await createImageBitmap(file).catch(() => null));
  if (picture) return new TextEncoder().encode((await codesIn(picture, picture.width, picture.height)).join("\n"));
  return new Uint8Array(await file.slice(0, FACTS.largestFile + 1).arrayBuffer());
}

/** Return `[path, file]` for each file of a chosen folder. */
export const inFolder = (files) => withoutHidden(files.map((file) => [file.webkitRelativePath, file]));

/** Return `[path, file]` for each dropped file. The browser forgets the entries once its event ends. */
export async function droppedFiles({ items }) {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  const found = dropped.map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? withoutHidden(await filesUnder(entry)) : [[file.name, file]];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (!some.length) return found;
    for (const inner of some) found.push(...(await filesUnder(inner)));
  }
}

async function withoutHidden(pairs) {
  const paths = pairs.map(([path]) => path);
  const wanted = new Set(await ask("not_hidden", paths));
  return pairs.filter(([path]) => wanted.has(path));
}
