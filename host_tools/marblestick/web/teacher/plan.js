// What the Prepare step shows of a class: its plan and maze, and the ways in for students.

import { SITE } from "./address.js";
import { button, element, make } from "./dom.js";
import { language, tr, trN } from "./language.js";
import { notify } from "./page.js";
import { project, qrCode } from "./projector.js";

/** Show the plan. `shown` is what the desk says of the class. */
export function showPlan(shown) {
  const { minutes, groups } = shown;
  element("question").textContent = shown.question;
  element("settings").textContent = [shown.title, ...shown.settings].join(" · ");
  element("plan").textContent = shown.plan;
  element("minutes").textContent = trN(
    "Nine in ten should finish within {count} minute",
    "Nine in ten should finish within {count} minutes",
    minutes,
    { count: minutes },
  );
  element("figures").innerHTML = shown.figures;
  const tries = shown.groupsLookDifferent
    ? groups.map(({ name, link }) => [tr("Try it: {group}", { group: name }), link])
    : [[tr("Try it yourself"), shown.link]];
  element("tries").replaceChildren(
    ...tries.map(([text, link]) =>
      make("a", { className: "button", target: "_blank", href: `${link}&trial-run&language=${language()}` }, text),
    ),
  );
}

export function showLinks(schoolClass, shown) {
  element("code").textContent = shown.code;
  element("link").value = shown.link;
  element("small-qr").replaceChildren(qrCode(shown.link));
  element("only-here").hidden = SITE.protocol === "https:";
  element("own-groups").hidden = !shown.groups.length;
  element("group-links").replaceChildren(
    ...shown.groups.map((group) =>
      make(
        "li",
        { className: "row" },
        make("span", {}, make("bdi", {}, group.name), make("b", {}, group.code)),
        button(tr("Show"), () => project(group.name, group, schoolClass.seats)),
        button(tr("Copy the link"), () => copy(group.link)),
      ),
    ),
  );
}

export async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    notify(tr("The link is copied."));
  } catch {
    notify(tr("Copying does not work here. Select the link, and copy it yourself."));
  }
}
