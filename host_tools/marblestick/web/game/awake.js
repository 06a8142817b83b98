// A phone that is only tilted would lock itself. A wake lock stops that, until the page is hidden.

import { handheld } from "./page.js";

let lock = null;

export function keepAwake() {
  // WebKit grants it only after a tap, so each tap asks again.
  for (const type of ["pointerup", "click", "submit", "visibilitychange"]) document.addEventListener(type, request);
  request();
}

async function request() {
  if (!handheld.matches || document.hidden || lock?.released === false) return;
  lock = (await navigator.wakeLock?.request().catch(() => null)) ?? lock;
}
