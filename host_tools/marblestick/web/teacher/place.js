// The page's address says which class and which step are shown, so Reload and Back do what people expect.

import * as classes from "./classes.js";

export const STEPS = ["prepare", "collect", "discuss"];

/** Return the class and step to show: no class while one is being designed, and the newest for a bare address. */
export function here() {
  const [id, step] = location.hash.slice(1).split("/");
  const schoolClass = id ? classes.find(id) : classes.all()[0];
  return { schoolClass, step: schoolClass && STEPS.includes(step) ? step : STEPS[0] };
}

export const addressOf = (schoolClass, step = STEPS[0]) => `#${schoolClass.id}/${step}`;

export function go(schoolClass, step) {
  location.hash = addressOf(schoolClass, step);
}
