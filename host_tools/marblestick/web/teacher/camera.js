// The camera, which reads QR codes. Its pictures never leave the page.

import { element, onClick } from "./dom.js";
import { later, tr } from "./language.js";
import { codesIn, loadReader } from "./qr_reader.js";

const REST_MS = 80; // between two looks
const FORGET_MS = 3000; // a code counts again once it has been out of sight for this long
const BEEPS = { good: [1320, 0.12], same: [880, 0.06], bad: [220, 0.35] }; // hertz and seconds
const PROBLEMS = {
  NotAllowedError: later(
    "Allow the camera in the browser’s settings for this site. Or paste the results, or add files.",
  ),
  NotFoundError: later("This device has no camera. Paste the results, or add files."),
};
const OTHER_PROBLEM = later(
  "Close other programs that use the camera, and try again. Or paste the results, or add files.",
);

const video = element("video");
const lastSeen = new Map();
let handlers = null;
let speaker = null;
let turn = 0; // grows at each stop, so that a camera that opens too late is closed

/** Set the handlers: `onStart()`, `onText(text)` and `onProblem(sentence)`. */
export function connect(given) {
  handlers = given;
  onClick("start-camera", () => start({ facingMode: "environment" }));
  onClick("stop-camera", stop);
  onClick("other-camera", startNext);
}

export function stop() {
  turn++;
  lastSeen.clear();
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.srcObject = null;
  element("camera").classList.remove("on");
}

export function beep(mood) {
  const [frequency, seconds] = BEEPS[mood];
  const tone = new OscillatorNode(speaker, { frequency, type: "triangle" });
  tone.connect(new GainNode(speaker, { gain: 0.4 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + seconds);
}

async function start(wish) {
  stop();
  const myTurn = turn;
  speaker ??= new AudioContext(); // a browser allows sound only if it begins in a click
  speaker.resume();
  handlers.onStart();
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720, ...wish } });
  } catch (error) {
    return handlers.onProblem(tr(PROBLEMS[error.name] ?? OTHER_PROBLEM));
  }
  const [track] = stream.getVideoTracks();
  if (myTurn !== turn) return track.stop();
  track.addEventListener("ended", stop);
  video.srcObject = stream;
  video.classList.toggle("mirror", track.getSettings().facingMode !== "environment");
  element("camera").classList.add("on");
  loadReader().then(
    () => keepLooking(myTurn),
    () => {
      stop();
      handlers.onProblem(tr("A part of this page did not download: check the connection, and reload."));
    },
  );
  element("other-camera").hidden = (await cameras()).length < 2;
}

async function cameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

async function startNext() {
  const current = video.srcObject.getVideoTracks()[0].getSettings().deviceId;
  const ids = await cameras();
  await start({ deviceId: { exact: ids[(ids.indexOf(current) + 1) % ids.length] } });
}

async function keepLooking(myTurn) {
  while (myTurn === turn) {
    const texts = video.videoWidth ? await codesIn(video, video.videoWidth, video.videoHeight) : [];
    for (const text of myTurn === turn ? texts : []) {
      const isStillThere = performance.now() - lastSeen.get(text) < FORGET_MS;
      lastSeen.set(text, performance.now());
      if (!isStillThere) handlers.onText(text);
    }
    await new Promise((wake) => setTimeout(wake, REST_MS));
  }
}
