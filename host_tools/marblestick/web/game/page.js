// The page's own furniture: notices, dialogs and the crash panel.

const NOTICE_MS = 5000;

export const element = (id) => document.getElementById(id);

export const handheld = matchMedia("(pointer: coarse)");

const dialogs = [...document.querySelectorAll("dialog")];
let noticeTimer;

export const someDialogIsOpen = () => dialogs.some((dialog) => dialog.open);

/** Whether a key press is for the game, and not for a dialog or the browser. */
export const isForGame = (event) => !(event.ctrlKey || event.metaKey || event.altKey || someDialogIsOpen());

export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => element("notice").replaceChildren(), NOTICE_MS);
}

/** Cover the page with the reason why it has stopped. */
export function halt(title, reason) {
  element("halted-title").textContent = title;
  element("halted-reason").textContent = reason;
  element("halted").showModal();
}

export function showCrash(traceback) {
  element("crash").hidden = false;
  element("traceback").textContent = traceback;
  element("traceback").scrollTop = element("traceback").scrollHeight;
}

/** A phone that is only tilted would lock itself. This lasts until the page is hidden, and may be refused. */
export function keepAwake() {
  if (handheld.matches) navigator.wakeLock?.request().catch(() => {});
}

for (const dialog of dialogs) {
  dialog.addEventListener("close", () => {
    if (dialog.classList.contains("stays") && !dialog.returnValue) dialog.showModal();
    else document.activeElement.blur(); // or Space would open it again, instead of pressing A
  });
}

for (const button of document.querySelectorAll(".reload")) {
  button.addEventListener("click", () => location.reload());
}

element("student").addEventListener("click", () => element("switch").showModal());
element("ask-help").addEventListener("click", () => element("help").showModal());
element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").addEventListener("click", () => {
  element("help").close();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
