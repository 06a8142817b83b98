// The page's address, which people retype and which apps add to.

import { plain } from "./language.js";

const FIELDS = ["code", "a", "b", "seats", "form", "language", "trial-run"];
const ADDED_BY_APPS = /^(utm_.*|.*clid|from|isappinstalled|openexternalbrowser|authuser|usp|hl)$/;
const RESULTS = "RESULTS";

const query = [...new URLSearchParams(location.search), ...new URLSearchParams(location.hash.slice(1))];
const fields = new Map(query.map(([name, value]) => [plain(name).trim().toLowerCase(), value]));
const unknown = [...fields].filter(([name]) => !FIELDS.includes(name) && !ADDED_BY_APPS.test(name));

export const link = {
  /**
   * These texts may be the class code. Whatever is not understood counts as one, so that a mistyped link
   * never opens Classic, which looks like the experiment and records nothing.
   */
  codes: fields.has("code")
    ? [fields.get("code")]
    : unknown.map(([name, value]) => value || name.split("=").pop().toUpperCase()),
  groupNames: { A: fields.get("a"), B: fields.get("b") },
  seats: Number(plain(fields.get("seats") ?? "")) || 0,
  /** A teacher tries the experiment, and nothing is stored. */
  isTrialRun: fields.has("trial-run"),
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

/** Return this page's address with that class code, and with whatever else the teacher put in it. */
export function withCode(code) {
  const kept = [...fields].filter(([name]) => FIELDS.includes(name));
  return `?${new URLSearchParams({ ...Object.fromEntries(kept), code })}`;
}
