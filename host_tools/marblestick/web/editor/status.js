// What is wrong with the level: marked on the board, and said in the line below it.

import { isPainted, onPainted } from "./board.js";
import { element, onClick } from "./dom.js";
import { pixelOf } from "./grid.js";
import { onLanguage, tr } from "./language.js";
import { reveal } from "./lens.js";
import { fromTemplate } from "./parts.js";
import { ask } from "./studio.js";
import { wording } from "./wording.js";
import { onWork, work } from "./work.js";

const MOST_RINGS = 40;

let mistakes = [];
let said = 0;

/** Return whether the level can be played. If not, point at the reason. */
export function isPlayable() {
  if (!isPainted()) showMistakes(ask("check", work.level));
  if (mistakes.length) pointOut();
  return !mistakes.length;
}

const tileOf = ({ tile }) => [tile % work.level.rows[0].length, Math.floor(tile / work.level.rows[0].length)];

function showMistakes(found) {
  [mistakes, said] = [found, 0];
  say();
}

function say() {
  if (!work.level) return;
  const marked = mistakes.filter((mistake, index) => mistake.tile !== null && (index < MOST_RINGS || index === said));
  element("rings").replaceChildren(...marked.map(ring));
  element("status").className = mistakes.length ? "wrong" : work.run ? "finished" : "";
  element("status-count").textContent = mistakes.length > 1 ? `${said + 1}/${mistakes.length}` : "";
  element("status-text").textContent = mistakes.length ? wording(mistakes[said]) : goodNews();
}

function goodNews() {
  if (!work.run) return tr("Finish your level once, and you can share it.");
  return tr("Your time is {time}. Challenge a friend!", { time: ask("time_text", work.run.time_ms) });
}

function ring(mistake) {
  const mark = fromTemplate("ring").firstElementChild;
  mark.setAttribute("transform", `translate(${tileOf(mistake).map(pixelOf)})`);
  mark.classList.toggle("said", mistake === mistakes[said]);
  return mark;
}

function pointOut() {
  if (mistakes[said].tile !== null) reveal(tileOf(mistakes[said]));
  element("status").animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 300);
}

onPainted(showMistakes);
onWork((isNew) => {
  if (isNew) [mistakes, said] = [[], 0];
  say();
});
onLanguage(say);
onClick("status", () => {
  if (!mistakes.length) return element(work.run ? "share" : "play").click();
  said = (said + 1) % mistakes.length;
  say();
  pointOut();
});
