// Handing in Lab trials. The firmware writes the CSV, so it is the same as from a stick.

import { element } from "./page.js";

const BYTE_ORDER_MARK = "\ufeff";
const DOWNLOAD_KEPT_MS = 60_000;

export class Results {
  #firmware;
  #student;
  #csv = "";

  constructor(firmware, student) {
    this.#firmware = firmware;
    this.#student = student;
    element("hand-in").addEventListener("click", () => this.#open());
    element("share").hidden = !navigator.share;
    element("share").addEventListener("click", () => this.#share());
    element("copy").addEventListener("click", () => this.#copy());
    element("download").addEventListener("click", () => this.#download());
  }

  /** Lab can also be reached through the stick's menu. */
  refresh() {
    element("hand-in").hidden = !(this.#student || this.#firmware.ask("has_logbook"));
  }

  #open() {
    const { csv, finished, unfinished } = this.#firmware.ask("results");
    const empty = finished + unfinished === 0;
    const student = this.#student;
    this.#csv = csv;
    element("results-owner").textContent = student ? `Class code ${student.code} · ${student.name}` : "Lab";
    element("results-summary").textContent = empty ? "No trials yet" : summary(finished, unfinished);
    element("csv").value = csv;
    element("csv").hidden = empty;
    for (const id of ["share", "copy", "download"]) element(id).disabled = empty;
    say(empty ? "Each trial is saved here when you reach the star." : "You can hand in again after more trials.");
    element("results").showModal();
  }

  async #share() {
    const files = [this.#file()];
    try {
      await navigator.share(navigator.canShare?.({ files }) ? { files } : { text: this.#csv });
      say("Shared.");
    } catch (error) {
      if (error.name !== "AbortError") say("Sharing does not work here. Use Copy or Download.");
    }
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#csv);
      say("Copied. Paste it where your teacher asked.");
    } catch {
      element("csv").select();
      say("Copying does not work here. Copy the selected text yourself.");
    }
  }

  #download() {
    const file = this.#file();
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
    say(`Downloaded as ${file.name}`);
  }

  #file() {
    const words = `trials ${this.#student?.code ?? ""} ${this.#student?.name ?? ""}`.match(/[\p{L}\p{M}\p{N}]+/gu);
    return new File([BYTE_ORDER_MARK, this.#csv], `${words.join("-")}.csv`, { type: "text/csv" });
  }
}

function summary(finished, unfinished) {
  return `${finished} finished trial${finished === 1 ? "" : "s"}${unfinished ? `, ${unfinished} unfinished` : ""}`;
}

function say(text) {
  element("results-note").textContent = text;
}
