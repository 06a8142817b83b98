// Short messages beside the picture. Each topic has a line of its own, so that none hides another.

import { element, make } from "./dom.js";
import { translate } from "./language.js";

const USUAL_MS = 5000;

const lines = new Map();

/** Show a text in place of the topic's last one, or clear the topic. A text from `later` follows the language. */
export function notify(topic, text = "", durationMs = USUAL_MS) {
  lines.get(topic)?.remove();
  if (!text) return;
  const line = make("p", {}, text);
  lines.set(topic, line);
  line.dataset.tr = "";
  element("notice").append(line);
  translate(element("notice"));
  if (durationMs < Infinity) setTimeout(() => line.remove(), durationMs);
}
