// The choice among the page's three layouts, each of which has its style sheets:
//
// - desk: with a mouse, the whole stick lies among the modes.
// - pocket: on a touch screen or in a small window, its screen and buttons do.
// - filled: the picture is as large as fits, and the modes are put away.

import { element } from "./dom.js";
import { handheld } from "./page.js";

const roomForDesk = matchMedia("(min-width: 720px) and (min-height: 480px)");

let isFilled = false;

export const layout = () => (isFilled ? "filled" : roomForDesk.matches && !handheld.matches ? "desk" : "pocket");

export function fill(wanted) {
  isFilled = wanted;
  for (const sheet of document.querySelectorAll("link[data-layouts]")) {
    sheet.media = sheet.dataset.layouts.includes(layout()) ? "all" : "not all";
  }
  const holder = layout() === "desk" ? document.querySelector(".face") : element("pad");
  if (element("button-a").parentElement !== holder) holder.append(element("button-b"), element("button-a"));
}

roomForDesk.addEventListener("change", () => fill(isFilled));
