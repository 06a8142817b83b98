// The stick's data/ folder in localStorage: one entry for each file, in base64.
//
// A key is the JSON of ["marblestick", format, the site's path, class, name, the file's path]. The class is
// its code, with a dash and its mark if it has one. Play without a class has an empty class and name.

import { SITE } from "./address.js";
import { withStorage } from "./storage.js";

const KEY_START = ["marblestick", 1, SITE.pathname];

/** A teacher's trial run leaves nothing behind. */
export const NO_STORE = { claim() {}, read: () => ({}), write: () => true };

/** Return a yes or no that belongs to the device. Where storage is blocked, it lasts until the page closes. */
export function preference(name) {
  const key = `marblestick.${name}`;
  return {
    get: () => withStorage(() => localStorage.getItem(key) === "true", false),
    set: (value) => withStorage(() => localStorage.setItem(key, value)),
  };
}

export class Store {
  #owner;
  #unsaved = {};

  /** Return {mark, name} for each student who has used this class code in this browser. */
  static students(code) {
    const found = new Map();
    for (const [[inClass, name]] of entriesUnder(KEY_START)) {
      const [itsCode, mark = ""] = inClass.split("-");
      if (itsCode === code) found.set(`${mark} ${name}`, { mark, name });
    }
    return [...found.values()].sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  }

  constructor(student) {
    this.#owner = [...KEY_START, [student?.code, student?.mark].filter(Boolean).join("-"), student?.name ?? ""];
  }

  /** Two tabs on one folder would number trials alike, so the newer takes it and the older is told. */
  claim(onLoss) {
    return new Promise((claimed) => {
      const keep = () => new Promise(() => claimed());
      navigator.locks
        .request(JSON.stringify(this.#owner), { steal: true }, keep)
        // Any other refusal means that storage is blocked, and then there is nothing to share.
        .catch((error) => (error.name === "AbortError" ? onLoss() : claimed()));
    });
  }

  read() {
    return Object.fromEntries(entriesUnder(this.#owner).map(([[path], contents]) => [path, contents]));
  }

  /**
   * Null removes a file. All changes are stored or none, since trials move from one file to another.
   * Return whether they are stored. If not, they are tried again with the next change.
   */
  write(changes) {
    const replaced = [];
    try {
      for (const [path, contents] of Object.entries(Object.assign(this.#unsaved, changes))) {
        const key = JSON.stringify([...this.#owner, path]);
        const before = localStorage.getItem(key);
        put(key, contents);
        replaced.unshift([key, before]);
      }
    } catch {
      for (const [key, before] of replaced) withStorage(() => put(key, before));
      return false;
    }
    this.#unsaved = {};
    return true;
  }
}

function put(key, contents) {
  if (contents === null) localStorage.removeItem(key);
  else localStorage.setItem(key, contents);
}

/** Return [the rest of the key, the value] for each key that begins with these parts. */
function entriesUnder(parts) {
  const prefix = `${JSON.stringify(parts).slice(0, -1)},`;
  return withStorage(() => Object.entries(localStorage), [])
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]) => [JSON.parse(key).slice(parts.length), value]);
}
