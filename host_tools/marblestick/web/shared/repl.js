// MicroPython's raw REPL, over a Web Serial port.

const BANNER = "raw REPL; CTRL-B to exit\r\n>";
const GREETING_MS = 2000;
const REPLY_MS = 10000;
const MORE_ROOM = "\x01";
const END = "\x04";

/** An error whose `kind` says what went wrong, so that each page can say it in its own words. */
export class StickProblem extends Error {
  constructor(kind, detail = "") {
    super(detail || kind);
    this.kind = kind;
    this.detail = detail;
  }
}

export const toBytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
export const toText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

export class Repl {
  lastWords = ""; // what the stick printed as it was stopped
  #received = ""; // one character for each byte
  #isLost = false;
  #wake = () => {};

  /**
   * Stop whatever runs on the stick, and start its interpreter afresh unless it `keepsMemory`.
   * If the source of `unsaved` prints its warning, the stick is left as it is, with its memory.
   */
  static async open(port, { keepsMemory = false, unsaved = null } = {}) {
    await port.open({ baudRate: 115200, bufferSize: 65536 }).catch((error) => {
      throw new StickProblem("busy", error.message);
    });
    const repl = new Repl(port);
    let kind = null;
    // A stick that is just starting ignores Ctrl-C for a moment.
    for (let attempt = 0; attempt < 3; attempt++) {
      try {
        // Windows lowers DTR before RTS as it closes a port, which MicroPython takes as a call for download mode.
        await port.setSignals({ requestToSend: false, dataTerminalReady: true });
        await repl.#prompt();
        if (keepsMemory) return repl;
        if (unsaved && (await repl.exec(unsaved.source)).includes(unsaved.warning)) {
          kind = "unsaved";
          break;
        }
        await repl.#send(END);
        await repl.#readUntil("soft reboot\r\n");
        await repl.#readUntil(BANNER);
        return repl;
      } catch {}
    }
    kind ??= repl.#isLost ? "unplugged" : "not-running";
    await repl.#hangUp();
    throw new StickProblem(kind);
  }

  constructor(port) {
    this.port = port;
    this.reader = port.readable.getReader();
    this.writer = port.writable.getWriter();
    this.listening = this.#listen();
  }

  /** Run statements, and return what they print. */
  async exec(source, silenceMs = REPLY_MS) {
    await this.#paste(source);
    const printed = await this.#readUntil(END, silenceMs);
    const traceback = await this.#readUntil(END);
    await this.#readUntil(">");
    const decode = (text) => new TextDecoder().decode(toBytes(text)).replaceAll("\r\n", "\n");
    if (traceback) throw new StickProblem("failed", decode(traceback).trim());
    return decode(printed);
  }

  /** Hang up. `farewell` is "reset", or "bootloader" for download mode. The pause lets us hang up first. */
  async close(farewell) {
    try {
      await this.#prompt();
      await this.#paste(`import machine,time;time.sleep_ms(100);machine.${farewell}()`);
    } catch {}
    await this.#hangUp();
  }

  async #hangUp() {
    await this.reader.cancel().catch(() => {});
    await this.listening;
    await this.writer.abort().catch(() => {});
    this.reader.releaseLock();
    this.writer.releaseLock();
    await this.port.close().catch(() => {});
  }

  /** Get a prompt. Send only one Ctrl-C, because a second would cut the game's last save short. */
  async #prompt() {
    this.#received = "";
    await this.#send("\r\x03\r\x01");
    const deadline = Date.now() + GREETING_MS; // a program that never stops printing is never silent
    while (!this.#received.endsWith(BANNER)) await this.#more(deadline - Date.now());
    this.lastWords = this.#received;
    this.#received = "";
  }

  /** Send a source in small parts. The stick says each time that it has room for more. */
  async #paste(source) {
    await this.#send("\x05A\x01");
    await this.#readUntil("R\x01");
    const [low, high] = toBytes(await this.#read(2));
    const bytes = new TextEncoder().encode(source);
    for (let sent = 0, allowed = low + 256 * high; sent < bytes.length; ) {
      if (sent < allowed) {
        await this.#send(bytes.subarray(sent, allowed));
        sent = allowed;
      } else if ((await this.#read(1)) === MORE_ROOM) {
        allowed += low + 256 * high;
      } else {
        return this.#send(END); // the stick has found a mistake, and wants no more
      }
    }
    await this.#send(END);
    await this.#readUntil(END);
  }

  async #send(data) {
    let timer;
    const stuck = new Promise((_, reject) => {
      timer = setTimeout(reject, REPLY_MS);
    });
    try {
      await Promise.race([this.writer.write(typeof data === "string" ? toBytes(data) : data), stuck]);
    } catch {
      throw new StickProblem("unplugged");
    } finally {
      clearTimeout(timer);
    }
  }

  async #read(count) {
    while (this.#received.length < count) await this.#more(REPLY_MS);
    const taken = this.#received.slice(0, count);
    this.#received = this.#received.slice(count);
    return taken;
  }

  async #readUntil(ending, silenceMs = REPLY_MS) {
    while (!this.#received.includes(ending)) await this.#more(silenceMs);
    const taken = await this.#read(this.#received.indexOf(ending) + ending.length);
    return taken.slice(0, -ending.length);
  }

  #more(silenceMs) {
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new StickProblem("unplugged"));
      if (this.#isLost || silenceMs <= 0) return giveUp();
      const timer = setTimeout(giveUp, silenceMs);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async #listen() {
    try {
      for (let part = await this.reader.read(); !part.done; part = await this.reader.read()) {
        this.#received += toText(part.value);
        this.#wake();
      }
    } catch {}
    this.#isLost = true;
    this.#wake();
  }
}
