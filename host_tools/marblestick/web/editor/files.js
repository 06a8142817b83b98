// Levels as the text files that `--levels` reads.

import { saveFile } from "./dom.js";
import FACTS from "./facts.js";
import { language, tr } from "./language.js";
import { ask } from "./studio.js";
import { wording } from "./wording.js";

const NOT_IN_FILE_NAMES = /[\\/:*?"<>|]/g;

export function saveLevel(level) {
  const name = level.name.replace(NOT_IN_FILE_NAMES, " ").trim() || "level";
  saveFile(`${name}.txt`, "text/plain", ask("write", level));
}

/** Return {level, problem}, either of which may be missing. A problem is a sentence that names the file. */
export async function readFile(file) {
  const problem = (cause, line) => {
    const fields = { file: file.name, line, cause };
    return { problem: line ? tr("{file}, line {line}: {cause}", fields) : tr("{file}: {cause}", fields) };
  };
  const { largestFile } = FACTS.limits;
  if (file.size > largestFile)
    return problem(tr("A level’s file has {size} kB at most.", { size: largestFile / 1000 }));
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return problem(wording({ kind: "no_drawing" }));
  const name = ask("name_of", file.name.replace(/\.[^.]*$/, "").normalize("NFC"));
  const readings = decodings(new Uint8Array(bytes)).map((text) => {
    const reading = ask("read", text.replaceAll("\ufeff", "").normalize("NFKC"), name);
    return { ...reading, doubts: reading.level ? ask("check", reading.level).length : Infinity };
  });
  const best = readings.reduce((one, other) => (other.doubts < one.doubts ? other : one));
  if (!best.level) return problem(wording(best.mistake), best.mistake.line);
  // The border is the one part of a board that the tools cannot mend.
  const gap = best.doubts && ask("check", best.level).find(({ kind }) => kind === "open_border");
  if (gap) return problem(wording(gap));
  const [line] = best.unread_lines;
  return { level: best.level, ...(line && problem(tr("This note is not understood, so it has no effect."), line)) };
}

/** Return each text that the bytes may be. A Big5 file is valid GBK too, so the drawing has to decide. */
function decodings(bytes) {
  if (bytes.includes(0)) return [new TextDecoder(isBigEndian(bytes) ? "utf-16be" : "utf-16le").decode(bytes)];
  const strictly = (encoding) => {
    try {
      return [new TextDecoder(encoding, { fatal: true }).decode(bytes)];
    } catch {
      return [];
    }
  };
  const unicode = strictly("utf-8");
  const chinese = language() === "zh-Hans" ? ["gb18030", "big5"] : ["big5", "gb18030"];
  return unicode.length ? unicode : [...chinese, "windows-1252"].flatMap(strictly);
}

/** Tell the byte order of UTF-16 by its line ends, since a file need not begin with a mark. */
function isBigEndian(bytes) {
  const lineEnds = (first) => bytes.filter((byte, at) => at % 2 === first && byte === 10 && !bytes[at ^ 1]).length;
  return lineEnds(1) > lineEnds(0);
}
