// The dialog that gives a level's link and its QR code.

import { element, onClick } from "./dom.js";
import { tr } from "./language.js";
import { open, write } from "./page.js";
import { renderSVG } from "./qr.js";
import { ask } from "./studio.js";
import { onWork, work } from "./work.js";

const QUIET_ZONE = 3; // in modules

let shared = null;

const linkTo = (level, ghost) => `${location.origin}${location.pathname}#level=${ask("link", level, ghost)}`;

/** Offer a level with a run's ghost. Only its maker may still name it. */
export function share(level, run, isOwn) {
  shared = { level, run, isOwn };
  element("share-naming").hidden = !isOwn;
  element("send").hidden = !navigator.share;
  element("copy").classList.toggle("primary", !navigator.share);
  write("share-title", () => (isOwn ? tr("Challenge a friend") : tr("Send your time back")));
  write("share-time", () => tr("Time to beat: {time}", { time: ask("time_text", run.time_ms) }));
  const marks = ask("marks", level).reverse();
  element("medals").hidden = !marks.length;
  for (const [index, mark] of marks.entries()) element("medals").children[index].textContent = mark;
  const isLocal = location.hostname === "127.0.0.1";
  note(() => (isLocal ? tr("This link opens only on this computer, while the game is served here.") : ""));
  showLinks();
  open("sharing");
}

const note = (text) => write("share-note", text);

function showLinks() {
  const { level, run } = shared;
  element("link").value = linkTo(level, run.ghost);
  element("qr").innerHTML = renderSVG(linkTo(level, null), { border: QUIET_ZONE, ecc: "L", boostEcc: true });
}

async function copy() {
  element("link").select();
  try {
    await navigator.clipboard.writeText(element("link").value);
    note(() => tr("The link is copied. Paste it into a message."));
  } catch {
    note(() => tr("Copy the link from the box above."));
  }
}

function send() {
  const fields = { name: shared.level.name, time: ask("time_text", shared.run.time_ms) };
  const text = tr("I finished “{name}” in {time}. Can you beat my ghost?", fields);
  navigator.share({ text, url: element("link").value }).catch((error) => error.name === "AbortError" || copy());
}

onClick("copy", copy);
onClick("send", send);
element("link").addEventListener("focus", () => element("link").select());
onWork(() => {
  if (!element("sharing").open || !shared.isOwn || !work.run) return;
  shared = { ...shared, level: work.level, run: work.run };
  showLinks();
});
