// The stick's data/ folder, kept in localStorage: one entry for each file, in base64.
//
// A key is the JSON of ["marblestick", format, the site's path, class code, name, the file's path]. Each
// student of each class has a folder of their own; play without a class code has an empty code and name.

const SITE = ["marblestick", 1, new URL("../..", import.meta.url).pathname];

export class Store {
  #owner;
  #unsaved = {};

  /** The students who have used this class code in this browser. */
  static names(code) {
    const names = new Set(entriesUnder([...SITE, code]).map(([[name]]) => name));
    return [...names].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  }

  constructor(student) {
    this.#owner = [...SITE, student?.code ?? "", student?.name ?? ""];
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

  /** Null removes a file. Returns whether all is saved; what is not is tried again with the next change. */
  write(changes) {
    for (const [path, contents] of Object.entries(Object.assign(this.#unsaved, changes))) {
      const key = JSON.stringify([...this.#owner, path]);
      try {
        if (contents === null) localStorage.removeItem(key);
        else localStorage.setItem(key, contents);
        delete this.#unsaved[path];
      } catch {
        // Storage is full or blocked.
      }
    }
    return Object.keys(this.#unsaved).length === 0;
  }
}

/** [the rest of the key, the value] for each key that begins with these parts. */
function entriesUnder(parts) {
  const prefix = `${JSON.stringify(parts).slice(0, -1)},`;
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, value]) => [JSON.parse(key).slice(parts.length), value]);
  } catch {
    return []; // storage is blocked
  }
}
