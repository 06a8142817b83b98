// The stick's screen, and the way that the stick lies on the page.

import { element, isOnDesk } from "./page.js";
import { HEIGHT, WIDTH } from "./simulator.js";

const USUAL_BACKLIGHT = 0.7;
const DEGREES_PER_G = 30;
const THICKNESS_PERCENT_PER_G = 9; // of the stick's height
const SWAY_MS = 60;
const LATE_FRAME_MS = 25;
const STRAIN_PER_LATE_FRAME = 120; // and each frame in time takes one away
const MOST_STRAIN = 600;

const portrait = matchMedia("(orientation: portrait)");
/** filled.css turns the picture for the same query. */
const uprightPhone = matchMedia("(pointer: coarse) and (orientation: portrait) and (max-width: 599px)");

export class View {
  #image = new ImageData(WIDTH, HEIGHT);
  #pixels = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }).getContext("2d");
  #screen = element("screen").getContext("2d", { alpha: false });
  #face = document.querySelector(".face");
  #back = document.querySelector(".back");
  #landscapeAngle = 90;
  #right = 0;
  #down = 0;
  #strain = 0;

  /** Enlarged in whole pixels here and smoothly by CSS, the picture is sharp and even at any size. */
  paint(stick) {
    const backlight = stick.paint(this.#image.data);
    const { canvas } = this.#screen;
    this.#pixels.putImageData(this.#image, 0, 0);
    this.#screen.imageSmoothingEnabled = false;
    this.#screen.drawImage(this.#pixels.canvas, 0, 0, canvas.width, canvas.height);
    const brightness = ((backlight / USUAL_BACKLIGHT) ** 0.25).toFixed(2);
    canvas.style.filter = brightness === "1.00" ? "" : `brightness(${brightness})`;
  }

  /** Return [x, y] in the firmware's picture, for a pointer's event on the screen. */
  pixelAt({ offsetX, offsetY, target }) {
    const x = Math.floor((offsetX * WIDTH) / target.clientWidth);
    const y = Math.floor((offsetY * HEIGHT) / target.clientHeight);
    return element("stick").classList.contains("flipped") ? [WIDTH - 1 - x, HEIGHT - 1 - y] : [x, y];
  }

  /** With a flipped screen, the stick is turned round as its owner would turn it. */
  pose(lean, flipped, elapsedMs) {
    element("stick").classList.toggle("flipped", flipped);
    const sign = !isOnDesk() ? 0 : flipped ? -1 : 1;
    const part = 1 - Math.exp(-elapsedMs / SWAY_MS);
    this.#right += (sign * lean.right - this.#right) * part;
    this.#down += (sign * lean.down - this.#down) * part;
    const [right, down] = [this.#right, this.#down].map((g) => Math.round(g * 1000) / 1000);
    const isLevel = !right && !down;
    const turned = `perspective(1800px) rotateY(${right * DEGREES_PER_G}deg) rotateX(${-down * DEGREES_PER_G}deg)`;
    const tilt = this.#keepsUp(elapsedMs) ? turned : "";
    const shift = `translate(${(-right * THICKNESS_PERCENT_PER_G) / 2}%, ${-down * THICKNESS_PERCENT_PER_G}%)`;
    this.#face.style.transform = isLevel ? "" : tilt;
    this.#back.style.transform = isLevel ? "" : `${shift} ${tilt}`;
  }

  /** Perspective is dear without a graphics card. Once frames keep coming late, only the edge shows the tilt. */
  #keepsUp(elapsedMs) {
    if (this.#strain < MOST_STRAIN) {
      this.#strain = Math.max(0, this.#strain + (elapsedMs > LATE_FRAME_MS ? STRAIN_PER_LATE_FRAME : -1));
    }
    return this.#strain < MOST_STRAIN;
  }

  /**
   * In degrees clockwise: how the browser is turned on the device, and the picture in the browser. In
   * portrait the picture stays where the last landscape had it, so a tilt that turns the browser upsets nothing.
   */
  orientation() {
    // Safari's `screen.orientation` has not always counted the same way as the others', or as its own sensor.
    const screenAngle = window.orientation ?? screen.orientation?.angle ?? 0;
    if (!portrait.matches) this.#landscapeAngle = screenAngle;
    if (!uprightPhone.matches) return { screenAngle, turn: 0 };
    const turn = (this.#landscapeAngle - screenAngle + 360) % 360 === 270 ? -90 : 90;
    element("frame").style.setProperty("--turn", `${turn}deg`);
    return { screenAngle, turn };
  }
}
