// The dialog that hands in Lab trials. The firmware writes the token and the CSV, so they are the same as a stick's.

import { dashed, element, onClick, saveFile } from "./dom.js";
import { tr, trN } from "./language.js";
import { formAddress } from "./link.js";
import { open } from "./page.js";
import { encode } from "./qr.js";

const BYTE_ORDER_MARK = "\ufeff";
const QUIET_ZONE = 3; // in modules
const QR_PX = 800;
const LONGEST_QR_TOKEN = 1500; // A camera cannot read a denser code from a phone's screen.

export class HandIn {
  #firmware;
  #student;
  #results;

  constructor(firmware, student) {
    this.#firmware = firmware;
    this.#student = student;
    element("share").hidden = !navigator.share;
    onClick("share", () => this.#share());
    onClick("copy", () => this.#copy());
    onClick("download", () => this.#download());
    element("line").addEventListener("focus", () => element("line").select());
  }

  open() {
    const student = this.#student;
    this.#results = this.#firmware.ask("classroom.results", student?.label ?? "");
    const { token, line, finished, unfinished } = this.#results;
    element("results-code").textContent = student?.code ?? tr("Lab");
    element("results-name").textContent = student?.label ?? "";
    element("results-summary").textContent = token ? summary(finished, unfinished) : tr("No trials yet");
    element("results").classList.toggle("empty", !token);
    element("line").value = line;
    showCode(token);
    showForm(token ? formAddress(line) : null);
    if (!token) say(tr("Each trial is saved here when you reach the star."));
    else if (element("qr").hidden) say(tr("Send this line to your teacher."));
    else say(tr("Show this code to your teacher, or send the line."));
    open("results");
  }

  async #share() {
    try {
      await navigator.share({ text: this.#results.line });
      say(tr("Shared. You can hand in again after more trials."));
    } catch (error) {
      if (error.name !== "AbortError") say(tr("Sharing does not work here. Use Copy, or show the code."));
    }
  }

  /** The browsers inside chat apps often refuse the clipboard, but allow the older command. */
  async #copy() {
    element("line").select();
    try {
      if (!document.execCommand("copy")) await navigator.clipboard.writeText(this.#results.line);
      say(tr("Copied. Paste it where your teacher asked."));
    } catch {
      say(tr("Copying does not work here. Copy the selected line yourself, or show the code."));
    }
  }

  #download() {
    const words = ["trials", this.#student?.code, this.#student?.label].join(" ");
    const file = `${dashed(words)}.csv`;
    saveFile(file, "text/csv", BYTE_ORDER_MARK, this.#results.csv);
    say(tr("Look for {file} in your downloads. If it is not there, use Copy.", { file }));
  }
}

function showCode(token) {
  const canvas = element("qr");
  canvas.hidden = !token || token.length > LONGEST_QR_TOKEN;
  if (canvas.hidden) return;
  const { size, data } = encode(token, { border: QUIET_ZONE, boostEcc: true });
  // Drawn large and then scaled smoothly, the modules are all of one size at any width.
  const modulePx = Math.ceil(QR_PX / size);
  canvas.width = canvas.height = size * modulePx;
  const pen = canvas.getContext("2d");
  pen.scale(modulePx, modulePx);
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      pen.fillStyle = isDark ? "#000" : "#fff";
      pen.fillRect(x, y, 1, 1);
    }
  }
}

/** The student sees where the results go before anything is sent. */
function showForm(address) {
  element("form").hidden = !address;
  element("copy").classList.toggle("primary", !address);
  if (!address) return;
  element("open-form").href = address;
  element("form-note").textContent = tr("This sends your name and results to {host}.", { host: address.host });
}

function summary(finished, unfinished) {
  const counts = { count: finished, unfinished };
  return unfinished
    ? trN(
        "{count} finished trial, {unfinished} unfinished",
        "{count} finished trials, {unfinished} unfinished",
        finished,
        counts,
      )
    : trN("{count} finished trial", "{count} finished trials", finished, counts);
}

function say(text) {
  element("results-note").textContent = text;
}
