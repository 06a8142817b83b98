// The stick's screen, and the way that it lies on the page.

import { element, make } from "./dom.js";
import { layout } from "./layout.js";
import { HEIGHT, WIDTH } from "./simulator.js";

const USUAL_BACKLIGHT = 0.7;

const portrait = matchMedia("(orientation: portrait)");
/** filled.css turns the picture for the same query. */
const uprightPhone = matchMedia("(pointer: coarse) and (orientation: portrait) and (max-width: 599px)");

export class View {
  #image = new ImageData(WIDTH, HEIGHT);
  #pixels = make("canvas", { width: WIDTH, height: HEIGHT }).getContext("2d");
  #screen = element("screen").getContext("2d", { alpha: false });
  #classes = element("frame").classList;
  #landscapeAngle = 90;

  /** Draw the picture. It is enlarged in whole pixels here and smoothly by CSS, so it is sharp and even at any size. */
  paint(stick) {
    const backlight = stick.paint(this.#image.data);
    const { canvas } = this.#screen;
    this.#pixels.putImageData(this.#image, 0, 0);
    this.#screen.imageSmoothingEnabled = false;
    this.#screen.drawImage(this.#pixels.canvas, 0, 0, canvas.width, canvas.height);
    const brightness = ((backlight / USUAL_BACKLIGHT) ** 0.25).toFixed(2);
    canvas.style.filter = brightness === "1.00" ? "" : `brightness(${brightness})`;
  }

  /** Follow the setting for the left hand: the picture stays upright, and the buttons change sides. */
  flip(isFlipped) {
    this.#classes.toggle("flipped", isFlipped);
  }

  /** Return [x, y] in the firmware's picture, for a pointer's event on the screen. */
  pixelAt({ offsetX, offsetY, target }) {
    const x = Math.floor((offsetX * WIDTH) / target.clientWidth);
    const y = Math.floor((offsetY * HEIGHT) / target.clientHeight);
    return this.#classes.contains("flipped") ? [WIDTH - 1 - x, HEIGHT - 1 - y] : [x, y];
  }

  /** Return how far down the firmware's picture a movement in the window goes. */
  pixelsDown(moved) {
    return (turned(moved, this.orientation().turn).down * HEIGHT) / this.#screen.canvas.clientHeight;
  }

  /**
   * Return, in degrees clockwise, how the browser is turned on the device and the picture in the browser. A picture
   * that fills a phone stays where the last landscape had it, so a tilt that turns the browser upsets nothing.
   */
  orientation() {
    // Safari's `screen.orientation` has not always counted the same way as the others', or as its own sensor.
    const screenAngle = window.orientation ?? screen.orientation?.angle ?? 0;
    if (!portrait.matches) this.#landscapeAngle = screenAngle;
    if (!uprightPhone.matches || layout() !== "filled") return { screenAngle, turn: 0 };
    const isAnticlockwise = (this.#landscapeAngle - screenAngle + 360) % 360 === 270;
    this.#classes.toggle("anticlockwise", isAnticlockwise);
    return { screenAngle, turn: isAnticlockwise ? -90 : 90 };
  }
}

/** Return the same lean or movement, in the directions of a picture that is turned clockwise by this angle. */
export function turned({ right, down, ...rest }, degrees) {
  const cos = Math.round(Math.cos((degrees * Math.PI) / 180));
  const sin = Math.round(Math.sin((degrees * Math.PI) / 180));
  return { right: right * cos + down * sin, down: down * cos - right * sin, ...rest };
}
