// What the page's address asks for: a class, or a mode.

import { addressFields } from "./address.js";
import { plain } from "./language.js";

const CLASS_FIELDS = ["code", "mark", "a", "b", "seats", "form", "trial-run"];
const FIELDS = [...CLASS_FIELDS, "language", "play"];
const ADDED_BY_APPS = /^(utm_.*|.*clid|from|isappinstalled|openexternalbrowser|authuser|usp|hl)$/;
const RESULTS = "RESULTS";

const fields = addressFields();
const field = (name) => plain(fields.get(name) ?? "").trim();
const unknown = [...fields].filter(([name]) => !FIELDS.includes(name) && !ADDED_BY_APPS.test(name));

export const link = {
  /** A mistyped link counts too, so that it never opens Classic, which looks like the experiment. */
  isForClass: unknown.length > 0 || CLASS_FIELDS.some((name) => fields.has(name)),
  /** The texts that may be the class code. Whatever is not understood counts as one. */
  codes: fields.has("code")
    ? [fields.get("code")]
    : unknown.map(([name, value]) => value || name.split("=").pop().toUpperCase()),
  mark: field("mark"),
  groupNames: { A: fields.get("a"), B: fields.get("b") },
  seats: Number(field("seats")) || 0,
  /** A teacher tries the experiment, and nothing is stored. */
  isTrialRun: fields.has("trial-run"),
  mode: field("play").toLowerCase(),
};

/** Return the teacher's form with these results filled in, or null if the link has no usable form. */
export function formAddress(line) {
  const form = fields.get("form") ?? "";
  try {
    const address = new URL(form.replaceAll(RESULTS, encodeURIComponent(line)));
    return address.protocol === "https:" && form.includes(RESULTS) ? address : null;
  } catch {
    return null;
  }
}

/** Return this page's address for that class, with whatever else the teacher put in it. */
export function withClass({ code, mark }) {
  const kept = [...addressFields()].filter(([name]) => FIELDS.includes(name) && name !== "play");
  return `?${new URLSearchParams({ ...Object.fromEntries(kept), code, ...(mark && { mark }) })}`;
}
