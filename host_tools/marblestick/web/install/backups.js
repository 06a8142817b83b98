// Backups, in the form that `marblestick restore` takes.

import { recipe } from "./recipe.js";
import { toBytes } from "./repl.js";
import { digest, StickProblem } from "./stick.js";

const { filesystemStart, flashSize, sectorSize, backups: forms } = recipe;
const IMAGE_MAGIC = 0xe9;

const asText = (bytes) => new TextDecoder("latin1").decode(bytes);
const tagOf = async (flash) => forms.tag + (await digest(flash.subarray(filesystemStart)));

export async function nameFor(mac, flash) {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60000).toISOString();
  const time = local.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${mac}-${time}-${await digest(flash)}.bin`;
}

/** Return the backup's contents, and the MAC address of its stick if its name still gives that. */
export async function readBackup(file) {
  if (file.size !== flashSize) throw new StickProblem("not-a-backup");
  const flash = new Uint8Array(await file.arrayBuffer());
  const named = file.name.match(new RegExp(forms.name))?.groups;
  const isSound = named ? named.digest === (await digest(flash)) : flash[0] === IMAGE_MAGIC;
  if (!isSound) throw new StickProblem("not-a-backup");
  return { flash, mac: named?.mac };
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
