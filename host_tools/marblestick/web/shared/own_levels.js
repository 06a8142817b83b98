// The owner's levels on a stick, one file each. Python's `Studio` makes and reads the files.
// A page that imports this module serves `marblestick.web.own_levels.files()`.

import { glyphsFor } from "./glyphs.js";
import FACTS from "./own_levels_facts.js";
import { toBytes, toText } from "./repl.js";
import { StickProblem, withRunningStick } from "./stick.js";

// The game itself says which levels it shows. One that cannot is too old for these files.
const PRINT_SHOWN = `
frozen_stamp()
try:
    from marble.journey.own_levels import Shelf
except ImportError:
    print("null")
else:
    print(json.dumps([level.listing[:2] for level in Shelf().levels]))
`;

/**
 * Let `use` work on a stick's shelf, and then restart the stick. Call this straight from a click.
 * `ask(method, ...values)` calls `Studio`. More kinds of `StickProblem`: "old-game", "too-many" and "full".
 */
export function withOwnLevels(ask, use) {
  const open = async (stick) => use(await new Shelf(stick, ask).open());
  return withRunningStick(open, null, { unsaved: FACTS.unsaved });
}

/** Return a level's name as one line, with single spaces. */
export const tidyName = (name) =>
  name
    .normalize("NFC")
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();

class Shelf {
  /** Each is `{id, name, level, removable}`. `level` is null if the stick holds no drawing that we can read. */
  levels = [];
  #files = new Map(); // what each file holds, or null, by its path
  #stick;
  #ask;

  constructor(stick, ask) {
    this.#stick = stick;
    this.#ask = ask;
  }

  async open() {
    const shown = await this.#shown();
    for (const [path, file] of Object.entries(await this.#stick.readFolder(FACTS.folder))) {
      this.#files.set(path, await this.#ask("read_stick_file", btoa(toText(file))));
    }
    this.#list(shown);
    return this;
  }

  /** Return the entry that `put` would replace, if any. */
  async find(level) {
    const { key, path } = await this.#label(level);
    return this.levels.find(({ id }) => id === path || id === key);
  }

  /** Add a level, or replace the one of its name. It arrives as a draft, so a pulled cable spoils nothing. */
  async put(level) {
    const { path, ...label } = await this.#label(level);
    if (this.levels.length >= FACTS.most && !(await this.find(level))) throw new StickProblem("too-many");
    const orders = [...this.#files.values()].map((held) => held?.order ?? 0);
    const order = this.#files.get(path)?.order ?? Math.max(FACTS.most, ...orders) + 1;
    const glyphs = JSON.parse(glyphsFor(label.name)).filter(([codes]) => codes.length);
    const file = await this.#ask("stick_file", level, { ...label, glyphs }, order);
    if (file.mistake) throw new Error(`the level has a mistake: ${file.mistake.kind}`);
    try {
      await this.#stick.write(FACTS.draft, toBytes(atob(file)));
      await this.#stick.rearrange([[FACTS.draft, path]]);
    } catch (error) {
      if (error.kind !== "failed") throw error;
      await this.#stick.call("discard_update");
      throw error.detail.endsWith(FACTS.noRoom) ? new StickProblem("full") : error;
    }
    this.#files.set(path, await this.#ask("read_stick_file", file));
    this.#list(await this.#shown());
  }

  async remove(id) {
    if (!this.#files.has(id)) return;
    await this.#stick.rearrange([[id, null]]);
    this.#files.delete(id);
    this.#list(await this.#shown());
  }

  /** Return the level's key, path and short name. Its key is the one that Python's `casefold` gives. */
  #label(level) {
    const name = tidyName(level.name);
    return this.#ask("stick_label", name, Array.from(name.toUpperCase(), (sign) => sign.toLowerCase()).join(""));
  }

  async #shown() {
    const shown = JSON.parse(await this.#stick.repl.exec(PRINT_SHOWN));
    if (!shown) throw new StickProblem("old-game");
    return shown;
  }

  /** List the levels in the game's order, and then the files that it cannot read. */
  #list(shown) {
    const unlisted = new Map(this.#files);
    this.levels = shown.map(([name, key]) => {
      const [id, held] = [...unlisted].find(([, each]) => each?.key === key) ?? [key, null];
      unlisted.delete(id);
      return { id, name, level: held?.level ?? null, removable: held !== null };
    });
    for (const id of unlisted.keys()) this.levels.push({ id, name: "", level: null, removable: true });
  }
}
