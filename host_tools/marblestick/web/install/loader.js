// Checked reads and writes of the flash of a stick in download mode, through esptool-js.

import { ESPLoader, UnexpectedChipIdError, UnexpectedChipMagicError } from "./esptool.js";
import { md5 as md5Bytes } from "./md5.js";
import { recipe } from "./recipe.js";
import { StickProblem, toHex } from "./stick.js";
import { WaitingTransport } from "./transport.js";

const { flashSize, pieceSize, sectorSize, chip: facts } = recipe;
const SILENT = { clean() {}, write() {}, writeLine() {} };
const SET_FLASH_PARAMETERS = 0x0b;
const READ_MS = 3000;

const md5 = (bytes) => toHex(md5Bytes(bytes));
const ERASED = new Uint8Array(pieceSize).fill(0xff);
const ERASED_MD5 = md5(ERASED);

export function isSame(one, other) {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at === one.length && at === other.length;
}

export class Loader {
  mac = null;
  isHalfWritten = false;
  #chip = null;

  /** `findAgain(why)` asks for the owner's help, and gives the port that the stick then has. */
  constructor(port, findAgain) {
    this.port = port;
    this.findAgain = findAgain;
  }

  /** Check the board, and read its MAC address. */
  connect() {
    return this.#patiently(() => {});
  }

  /** Restart the stick, unless its flash is half written. */
  async close() {
    try {
      if (!this.isHalfWritten && this.#chip?.chip) await this.#restart();
    } catch {}
    await this.#hangUp();
  }

  /** Read the flash. Skip each piece whose MD5 shows it to be erased, or the same as in `similar`. */
  async readAll(similar, onProgress) {
    let flash = await this.#readPieces(similar, onProgress);
    // Its firmware may have run while the cable was out.
    if (!(await this.#holds(flash))) flash = await this.#readPieces(flash, onProgress);
    if (!(await this.#holds(flash))) throw new StickProblem("garbled");
    return flash;
  }

  /** Write the flash. Keep `marker` in the first sector to the end, so half a flash never boots. */
  async write(wanted, before, marker, onProgress) {
    this.isHalfWritten = true;
    const marked = wanted.slice().fill(0xff, 0, sectorSize);
    marked.set(marker);
    const differs = ([start, end]) => !isSame(marked.subarray(start, end), before.subarray(start, end));
    const spans = [[0, sectorSize]];
    for (let start = 0; start < wanted.length; start += pieceSize) {
      spans.push([Math.max(start, sectorSize), start + pieceSize]);
    }
    const changed = spans.filter(differs);
    for (const [index, [start, end]] of changed.entries()) {
      await this.#write(start, marked.subarray(start, end));
      onProgress((index + 1) / changed.length);
    }
    if (!(await this.#holds(marked))) throw new StickProblem("garbled");
    await this.#write(0, wanted.subarray(0, sectorSize));
    if (!(await this.#holds(wanted.subarray(0, pieceSize)))) throw new StickProblem("garbled");
    this.isHalfWritten = false;
  }

  async #readPieces(similar, onProgress) {
    const flash = new Uint8Array(flashSize);
    for (let start = 0; start < flashSize; start += pieceSize) {
      const read = async (chip, failures) => {
        const expected = await chip.flashMd5sum(start, pieceSize);
        const guess = similar.subarray(start, start + pieceSize);
        if (expected === ERASED_MD5) return ERASED;
        if (expected === md5(guess)) return guess;
        return readPiece(chip, start, facts.readLengths[failures % facts.readLengths.length]);
      };
      flash.set(await this.#patiently(read), start);
      onProgress((start + pieceSize) / flashSize);
    }
    return flash;
  }

  #write(address, data) {
    const asItIs = { flashMode: "keep", flashFreq: "keep", flashSize: "keep", eraseAll: false };
    const options = { ...asItIs, fileArray: [{ address, data }], compress: true, calculateMD5Hash: md5 };
    return this.#patiently((chip) => chip.writeFlash(options));
  }

  async #holds(flash) {
    return (await this.#patiently((chip) => chip.flashMd5sum(0, flash.length))) === md5(flash);
  }

  /** Do `action`, with retries. Each connects afresh, since a failure leaves the loader in any state. */
  async #patiently(action) {
    for (let attempt = 0, failures = 0; ; failures++) {
      try {
        if (!this.#chip) await this.#unlessUnplugged(this.#connect());
        return await this.#unlessUnplugged(action(this.#chip, failures));
      } catch (error) {
        if (error instanceof StickProblem && !["unplugged", "not-in-download-mode"].includes(error.kind)) {
          throw error;
        }
        await this.#hangUp();
        if (error instanceof StickProblem) this.port = await this.findAgain(error.kind);
        else if (++attempt === facts.readLengths.length) throw new StickProblem("garbled", error.message);
      }
    }
  }

  /** Fail as soon as the cable is pulled. esptool-js notices that only when its time-out ends. */
  async #unlessUnplugged(work) {
    const done = new AbortController();
    const unplugged = new Promise((_, reject) => {
      const fail = () => reject(new StickProblem("unplugged"));
      this.port.addEventListener("disconnect", fail, { signal: done.signal });
    });
    try {
      return await Promise.race([work, unplugged]);
    } finally {
      done.abort();
    }
  }

  async #connect() {
    const serialOptions = { bufferSize: 2 * pieceSize };
    const transport = new WaitingTransport(this.port);
    const chip = new ESPLoader({ transport, baudrate: 115200, serialOptions, terminal: SILENT });
    chip.FLASH_READ_TIMEOUT = READ_MS;
    this.#chip = chip;
    await chip.connect("default_reset", 2).catch((error) => {
      const isUnknown = error instanceof UnexpectedChipIdError || error instanceof UnexpectedChipMagicError;
      if (transport.baudrate) throw new StickProblem(isUnknown ? "wrong-board" : "not-in-download-mode");
      throw new StickProblem(this.mac ? "unplugged" : "busy", error.message); // the port did not open
    });
    if (chip.chip.CHIP_NAME !== facts.name) throw new StickProblem("wrong-board", chip.chip.CHIP_NAME);
    if (chip.secureDownloadMode || (await isLocked(chip))) throw new StickProblem("locked");
    const mac = (await chip.chip.readMac(chip)).replaceAll(":", "");
    if (this.mac && mac !== this.mac) throw new StickProblem("another-stick");
    this.mac = mac;
    await writeRegisters(chip, facts.stopWatchdogs);
    await chip.chip.postConnect(chip);
    await chip.runStub().catch((error) => {
      throw new StickProblem("no-loader", error.message);
    });
    const size = await chip.detectFlashSize();
    if (size !== facts.flashSize) throw new StickProblem("wrong-board", `${facts.name}, ${size}`);
    await chip.checkCommand("set flash parameters", SET_FLASH_PARAMETERS, Uint8Array.from(facts.flashParameters));
  }

  async #restart() {
    const { chip, transport } = this.#chip;
    if (chip.CHIP_NAME === facts.name) return this.#unlessUnplugged(writeRegisters(this.#chip, facts.restart));
    await transport.setRTS(true); // another board goes back to whatever it was doing
    await new Promise((resolve) => setTimeout(resolve, 100));
    await transport.setRTS(false);
  }

  async #hangUp() {
    const transport = this.#chip?.transport;
    this.#chip = null;
    // A write that has failed keeps its lock, and esptool-js would then wait for ever.
    const patience = new Promise((resolve) => setTimeout(resolve, 1000));
    await Promise.race([transport?.disconnect().catch(() => {}), patience]);
  }
}

/** Read `length` bytes at a time. A loader can stall at the same bytes, so each retry has another length. */
async function readPiece(chip, start, length) {
  const piece = new Uint8Array(pieceSize);
  for (let done = 0; done < pieceSize; done += length) {
    const part = await chip.readFlash(start + done, Math.min(length, pieceSize - done));
    const expected = toHex(await chip.transport.read(READ_MS)); // esptool-js leaves the closing digest unread
    if (md5(part) !== expected) throw new Error("A piece of the flash was garbled.");
    piece.set(part, done);
  }
  return piece;
}

/** Tell whether secure boot or flash encryption is on: an odd number of its fuses are set. */
async function isLocked(chip) {
  for (const [register, mask] of facts.locks) {
    const fuses = (await chip.readReg(register)) & mask;
    if (fuses.toString(2).replaceAll("0", "").length % 2) return true;
  }
  return false;
}

async function writeRegisters(chip, writes) {
  for (const [register, value, mask] of writes) await chip.writeReg(register, value, mask);
}
