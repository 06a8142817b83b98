// Play, Edit and Share put something else under the finger. A double tap must not press that too.

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 16;

let last = null; // the last click on one of those
let lastButton = null;
let isStray = false;

function isSecondTap({ timeStamp, clientX, clientY }) {
  if (!last || timeStamp - last.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_PLACE_PX;
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function press(event) {
  isStray = isSecondTap(event) && !lastButton.contains(event.target);
  if (isStray) swallow(event);
}

function click(event) {
  if (!event.detail) return; // A key or a script made it.
  if (isStray) return swallow(event);
  lastButton = event.target.closest("#go button, #offers button");
  last = lastButton && event;
}

export function ignoreStrayTaps() {
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
}
