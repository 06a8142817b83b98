// The view for the projector. It shows the way in, and nothing of the maze or the design.

import { tr } from "./language.js";
import { element, make } from "./page.js";
import { renderSVG } from "./qr.js";

const QUIET_ZONE = 3;
const LONGEST_QR_LINK = 2000;

export function qrCode(link) {
  if (link.length > LONGEST_QR_LINK) return make("p", {}, tr("The link is too long for a QR code."));
  const picture = make("div", { className: "qr", innerHTML: renderSVG(link, { border: QUIET_ZONE, ecc: "M" }) });
  picture.firstChild.setAttribute("aria-hidden", "true");
  return picture;
}

export function project(title, { code, link }) {
  element("projector-title").textContent = title;
  element("projector-qr").replaceChildren(qrCode(link));
  element("projector-code").textContent = code;
  const { host, pathname, search } = new URL(link);
  element("projector-link").replaceChildren(make("b", {}, host + pathname), decodeURI(search));
  element("projector").showModal();
}

element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").addEventListener("click", () => element("projected").requestFullscreen());
element("projector").addEventListener("close", () => document.fullscreenElement && document.exitFullscreen());
