// A name's characters, drawn with the browser's fonts, for a firmware that has only its own.

const CELLS = [
  { side: 14, baseline: 12 },
  { side: 16, baseline: 14 },
];
const SHADES_FROM = [44, 120, 196];
const ZERO = 48;

/** Return JSON for `marble.text.glyphs.add`, whose module describes the format. */
export function glyphsFor(text) {
  const characters = [...new Set(text)].filter((character) => character > "~");
  const codes = characters.map((character) => character.codePointAt(0));
  return JSON.stringify([[codes, CELLS.map((cell) => sheet(characters, cell))]]);
}

function sheet(characters, { side, baseline }) {
  const canvas = Object.assign(document.createElement("canvas"), { lang: document.documentElement.lang });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.font = `${side}px sans-serif`;
  let cells = "";
  for (const character of characters) {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillText(character, 0, baseline, side);
    const { data } = pen.getImageData(0, 0, side, side);
    const shade = (pixel) => SHADES_FROM.filter((from) => data[4 * pixel + 3] >= from).length;
    for (let pixel = 0; pixel < side * side; pixel += 3) {
      cells += String.fromCharCode(ZERO + shade(pixel) + 4 * shade(pixel + 1) + 16 * shade(pixel + 2));
    }
  }
  const advances = characters.map((character) => Math.min(side, Math.round(pen.measureText(character).width)));
  return [side, baseline - 1, advances, cells];
}
