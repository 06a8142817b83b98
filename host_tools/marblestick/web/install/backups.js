// Backups, in the form that `marblestick restore` takes.

import { recipe } from "./recipe.js";
import { toBytes } from "./repl.js";
import { digest, toHex } from "./stick.js";

const { filesystemStart, flashSize, sectorSize, backups: forms } = recipe;
const IMAGE_MAGIC = 0xe9;
const CHIP_AT = 12;
const HEADER_SIZE = 24;

const asText = (bytes) => new TextDecoder("latin1").decode(bytes);
const tagOf = async (flash) => forms.tag + (await digest(flash.subarray(filesystemStart)));

export async function nameFor(mac, flash) {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60000).toISOString();
  const time = local.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${mac}-${time}-${await digest(flash)}.bin`;
}

/** Return a backup's contents and its stick's MAC address, or null for a wrong file. A renamed one has no `mac`. */
export async function readBackup(file) {
  if (file.size !== flashSize) return null;
  const flash = new Uint8Array(await file.arrayBuffer());
  const named = file.name.match(new RegExp(forms.name))?.groups;
  const isSound = named ? named.digest === (await digest(flash)) : await startsWithProgram(flash);
  return isSound ? { flash, mac: named?.mac } : null;
}

/** Tell whether there is a whole bootloader for our chip: a header, segments, a checksum and maybe a SHA-256. */
async function startsWithProgram(flash) {
  const fields = new DataView(flash.buffer);
  if (flash[0] !== IMAGE_MAGIC || fields.getUint16(CHIP_AT, true) !== recipe.chip.imageId) return false;
  let end = HEADER_SIZE;
  for (let left = flash[1]; left && end + 8 < flashSize; left--) end += 8 + fields.getUint32(end + 4, true);
  end += 16 - (end % 16);
  const hasDigest = flash[HEADER_SIZE - 1] === 1;
  return !hasDigest || (await digest(flash.subarray(0, end))) === toHex(flash.subarray(end, end + 8));
}

/** Return what stands in place of the bootloader while `flash` is rewritten. */
export async function markerFor(name, flash) {
  return toBytes(forms.marker + name + (await tagOf(flash)));
}

/** Describe a rewrite that did not finish, or return null if there was none. */
export async function unfinishedIn(flash) {
  const start = asText(flash.subarray(0, sectorSize));
  if (!start.startsWith(forms.marker)) return null;
  return {
    marker: flash.subarray(0, sectorSize),
    name: start.slice(forms.marker.length).match(/^[0-9a-f-]*\.bin/)?.[0],
    hasLostFiles: !start.includes(await tagOf(flash)),
  };
}

export function holdsFilesystem(flash) {
  return forms.signatures.some((at) => asText(flash.subarray(at, at + 8)) === "littlefs");
}

/** Tell whether the game's record is anywhere. A frozen build keeps its files in another place. */
export const holdsGame = (flash) => asText(flash.subarray(filesystemStart)).includes(recipe.record);
