// The way to Python, which has all the rules and paints all the pictures. device/desk.py is the other half.

import { make } from "./dom.js";
import { Firmware } from "./firmware.js";
import { language } from "./language.js";

/** Painting gives way to the user's next move after this long. */
const SLICE_MS = 5;

export let firmware;
const jobs = [];
let isPainting = false;

export async function startStudio() {
  firmware = await Firmware.load(language(), "journey");
  firmware.stick.exec("from easel.desk import Desk; desk = Desk()");
}

/** Call a method of the Python class Desk. */
export const ask = (method, ...values) => firmware.call("desk", method, values);

/** Paint the board before all else. An earlier board that is not finished yet is dropped. */
export function paintBoard(level, onPainted) {
  if (jobs[0]?.name === "board") jobs.shift();
  jobs.unshift({ name: "board", level, onPainted, isWanted: () => true });
  paintAll();
}

/** Paint any other level when there is time, if it is still wanted by then. */
export function paintSoon(level, onPainted, isWanted = () => true) {
  jobs.push({ name: "other", level, onPainted, isWanted });
  paintAll();
}

export const isIdle = () => !isPainting;

async function paintAll() {
  if (isPainting) return;
  isPainting = true;
  try {
    while (jobs.length) {
      await otherTasks();
      const endMs = performance.now() + SLICE_MS;
      while (jobs.length && performance.now() < endMs) step(jobs[0]);
    }
  } finally {
    isPainting = false;
  }
}

/** Take the first job one step further. Take it off the list once it is done, or no longer wanted. */
function step(job) {
  if (!job.isWanted()) return jobs.shift();
  if (!job.hasBegun) ask("begin_picture", job.name, job.level);
  job.hasBegun = true;
  const painted = ask("paint_on", job.name);
  if (!painted) return;
  jobs.shift();
  job.onPainted(pictureOf(job.name, painted), painted.mistakes);
}

function pictureOf(name, { width, height }) {
  const colours = new DataView(firmware.stick.eval(`desk.pictures["${name}"].sheet.pixels`).buffer);
  const image = new ImageData(width, height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    const rgb565 = colours.getUint16(at / 2);
    data[at] = ((rgb565 >> 11) * 255) / 31;
    data[at + 1] = (((rgb565 >> 5) & 63) * 255) / 63;
    data[at + 2] = ((rgb565 & 31) * 255) / 31;
    data[at + 3] = 255;
  }
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/** Let the browser handle input and draw. A timer would wait for at least 4 ms. */
function otherTasks() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Copy a part of a picture to a canvas. It is enlarged in whole pixels here, and smoothly by CSS. */
export function show(canvas, picture, zoom, [x, y, width, height] = [0, 0, picture.width, picture.height]) {
  Object.assign(canvas, { width: width * zoom, height: height * zoom });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, x, y, width, height, 0, 0, canvas.width, canvas.height);
}
