// The page's card, which shows one thing at a time: a question, progress, or how a job ended.

import { later, onLanguage, tr } from "./language.js";
import { StickProblem } from "./stick.js";

const part = (id) => document.getElementById(id);
let shown = { kind: "start", text: "" };
let notes = [];

/** Draw the card from `shown` alone, so that a change of language can draw it again. */
function draw() {
  const { kind, text, fields, yes, no, backup, showsButton, isDangerous, fraction, detail } = shown;
  const isWaiting = kind === "question" || kind === "file";
  document.body.dataset.state = kind;
  part("picture").classList.toggle("hold", Boolean(showsButton));
  part("intro").hidden = kind !== "start";
  part("message").hidden = kind === "start";
  part("message").textContent = text && tr(text, fields);
  part("progress").hidden = kind !== "progress";
  if (fraction === undefined) part("progress").removeAttribute("value");
  else part("progress").value = fraction;
  part("install").hidden = isWaiting || kind === "progress";
  part("install").classList.toggle("primary", kind !== "done" && !shown.offersCheck && !shown.retry);
  part("retry").hidden = !shown.retry;
  part("check").hidden = !shown.offersCheck;
  part("others").disabled = part("install").hidden || part("install").disabled;
  part("save").hidden = !backup;
  part("choose").hidden = kind !== "file";
  part("choose").disabled = Boolean(backup) && !shown.isSaved;
  part("save").classList.toggle("primary", part("choose").disabled);
  part("yes").hidden = !yes;
  part("yes").textContent = yes ? tr(yes) : "";
  part("yes").className = isDangerous ? "dangerous" : "primary";
  part("no").hidden = !isWaiting;
  part("no").textContent = tr(no ?? later("Cancel"));
  part("detail").hidden = !detail;
  part("detail").textContent = detail ?? "";
  part("copy").hidden = !(detail && kind === "done");
  const item = (note) => Object.assign(document.createElement("li"), { textContent: tr(...note) });
  part("notes").replaceChildren(...notes.map(item));
}

function show(state) {
  shown = state;
  draw();
}

export function begin() {
  notes = [];
  show({ kind: "progress", text: later("Choose the stick in the browser's list.") });
}

/** Show a progress bar. Return a function that takes the fraction that is done. */
export function progress(text) {
  const state = { kind: "progress", text };
  show(state);
  return (fraction) => {
    state.fraction = fraction;
    if (shown === state) part("progress").value = fraction;
    else show(state);
  };
}

/** Return a function that brings back what the card shows now. */
export function remember() {
  const state = shown;
  return () => show(state);
}

/** Return true for `yes` and false for `no`. With no `no`, the other button cancels the job. */
export function ask(text, options) {
  show({ kind: "question", text, ...options });
  part(options.isDangerous ? "no" : "yes").focus();
  return answer((resolve, cancel) => {
    part("yes").onclick = () => resolve(true);
    part("no").onclick = options.no ? () => resolve(false) : cancel;
  });
}

/** Return a file of the owner's. If there is a `backup`, they must save it first. */
export function askForFile(text, backup) {
  show({ kind: "file", text, backup });
  part(backup ? "save" : "choose").focus();
  const address = backup && URL.createObjectURL(backup);
  return answer((resolve, cancel) => {
    part("save").onclick = () => {
      Object.assign(document.createElement("a"), { href: address, download: backup.name }).click();
      show({ ...shown, isSaved: true });
    };
    part("file").value = "";
    part("file").onchange = () => part("file").files[0] && resolve(part("file").files[0]);
    part("choose").onclick = () => part("file").click();
    part("no").onclick = cancel;
  }).finally(() => URL.revokeObjectURL(address));
}

async function answer(listen) {
  const given = await new Promise((resolve, reject) => listen(resolve, () => reject(new StickProblem("stopped"))));
  show({ kind: "progress", text: later("One moment…") });
  return given;
}

export function note(text, fields) {
  notes.push([text, fields]);
  draw();
}

export const finish = (text, options) => show({ kind: "done", text, ...options });
export const showReport = (detail) => show({ ...shown, detail });
export const fail = (text, options) => show({ kind: "problem", text, ...options });

part("copy").onclick = () => navigator.clipboard.writeText(shown.detail);
part("retry").onclick = () => shown.retry();
onLanguage(draw);
