// The view for the projector. It shows the way in, and nothing of the maze or the design.

import { SITE } from "./address.js";
import { element, make, onClick } from "./dom.js";
import { tr } from "./language.js";
import { fillList } from "./page.js";
import { renderSVG } from "./qr.js";

const QUIET_ZONE = 3;
const LONGEST_QR_LINK = 2000;

export function qrCode(link) {
  if (link.length > LONGEST_QR_LINK) return make("p", {}, tr("The link is too long for a QR code."));
  const picture = make("div", { className: "qr", innerHTML: renderSVG(link, { border: QUIET_ZONE, ecc: "M" }) });
  picture.firstChild.setAttribute("aria-hidden", "true");
  return picture;
}

/**
 * Show the way in. The QR code holds the whole link. The address to type holds only the code and the class's
 * mark, so the page itself says the rest: that the seat number is wanted, and what the groups are called.
 */
export function project(title, { code, link, typed }, seats, namedGroups = []) {
  element("projector-title").textContent = title;
  element("projector-qr").replaceChildren(qrCode(link));
  element("projector-code").textContent = code;
  const site = make("span", {}, decodeURI(SITE.host + SITE.pathname));
  element("projector-link").replaceChildren(site, make("b", {}, `?${typed}`));
  element("projector-seat").hidden = !seats;
  const groups = namedGroups.map(({ letter, name }) => tr("Group {letter}: {name}", { letter, name }));
  fillList("projector-groups", groups);
  element("projector").showModal();
}

element("full-screen").hidden = !document.fullscreenEnabled;
onClick("full-screen", () => element("projected").requestFullscreen());
element("projector").addEventListener("close", () => document.fullscreenElement && document.exitFullscreen());
