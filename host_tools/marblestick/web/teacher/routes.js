// The routes in the Discuss step: where the class went in each trial, and one student's run played back.

import { button, element, make, onClick } from "./dom.js";
import { tr } from "./language.js";

const SVG = "http://www.w3.org/2000/svg";
const CELLS_A_SECOND = 10;
const LONGEST_PLAY_SECONDS = 20;

/** What the teacher has chosen. With no run it is the whole class. */
export const chosen = { trial: 0, run: "" };
let shown = null; // the desk's answer
let drawn = ""; // the picture, as text
let playing = 0;
let onChoice = null;

export function connect(listener) {
  onChoice = listener;
}

export function clear() {
  cancelAnimationFrame(playing);
  Object.assign(chosen, { trial: 0, run: "" });
  drawn = "";
  for (const id of ["route-figures", "route-key", "route-student", "route-trials"]) element(id).replaceChildren();
}

export function show(found) {
  shown = found;
  const { trials, trial, run, students = [], replay, figures, key } = found;
  element("route-tools").hidden = !trials.length;
  element("route-trials").replaceChildren(...trials.map(trialButton));
  element("route-student").replaceChildren(
    new Option(tr("The whole class"), ""),
    ...students.map(([value, name]) => new Option(name, value)),
  );
  element("route-student").value = run;
  element("play-again").hidden = !replay;
  element("route-key").innerHTML = key ?? "";
  const picture = JSON.stringify([trial, run, replay, figures]);
  if (picture === drawn) return; // a result that comes in does not restart the run that is playing
  drawn = picture;
  cancelAnimationFrame(playing);
  if (replay) play(replay);
  else if (figures) element("route-figures").innerHTML = figures;
  else {
    const text = run ? tr("This student has no route for this trial.") : tr("No routes have been handed in.");
    element("route-figures").replaceChildren(make("p", {}, text));
  }
}

function trialButton(trial) {
  const made = button(String(trial), () => choose({ trial }));
  made.setAttribute("aria-pressed", trial === shown.trial);
  return made;
}

function choose(change) {
  Object.assign(chosen, change);
  onChoice();
}

function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Roll a ball along the route at an even pace. It leaves a line, in another colour where it went wrong. */
function play({ svg, caption, attempts, colours }) {
  cancelAnimationFrame(playing);
  const figure = make("figure", { innerHTML: svg });
  figure.prepend(make("figcaption", {}, caption));
  element("route-figures").replaceChildren(figure);
  const style = { fill: "none", "stroke-width": 0.7, "stroke-linecap": "round" };
  const lines = colours.map((stroke) => shape("path", { ...style, stroke }));
  const ball = shape("circle", { id: "ball", r: 0.75, fill: "#18212b", stroke: "white", "stroke-width": 0.2 });
  figure.querySelector("svg").append(...lines, ball);

  const steps = attempts.flatMap((points) => points.map((point, at) => [points[at - 1] ?? point, point]));
  const pace = Math.max(CELLS_A_SECOND, steps.length / LONGEST_PLAY_SECONDS) / 1000;
  const began = performance.now();
  function frame() {
    const done = Math.min((performance.now() - began) * pace, steps.length);
    const paths = colours.map(() => "");
    for (const [at, [[x0, y0], [x1, y1, wrong]]] of steps.slice(0, Math.ceil(done)).entries()) {
      const part = Math.min(done - at, 1);
      const [x, y] = [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part];
      paths[wrong] += `M${x0} ${y0}L${x} ${y}`;
      if (at + 1 >= done) ball.setAttribute("transform", `translate(${x} ${y})`);
    }
    for (const [at, line] of lines.entries()) line.setAttribute("d", paths[at]);
    if (done < steps.length) playing = requestAnimationFrame(frame);
  }
  frame();
}

element("route-student").addEventListener("change", ({ target }) => choose({ run: target.value }));
onClick("play-again", () => play(shown.replay));
// A presenter's remote sends these keys.
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  if (!step || !drawn || event.altKey || event.metaKey) return;
  event.preventDefault();
  const trial = shown.trials[shown.trials.indexOf(chosen.trial || shown.trial) + step];
  if (trial) choose({ trial });
});
