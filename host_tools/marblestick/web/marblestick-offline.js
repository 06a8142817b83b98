// This service worker answers for the game's page from what game/offline.js has kept. It lies at the top
// of the site, since a worker can answer only for addresses below its own.

const { clients, registration } = globalThis;
const SITE = registration.scope;
const PATIENCE_MS = 4000;

addEventListener("install", () => globalThis.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [SITE, `${SITE}index.html`].includes(address)) {
    event.respondWith(newestIndex(request));
  } else if (address.startsWith(`${SITE}marblestick/game-`)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});

/** The index names the release, so the site's own is used whenever it comes in time. */
async function newestIndex(request) {
  const kept = await caches.match(SITE);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  // `marblestick play` is slow only while it builds a changed level, which is worth waiting for.
  const late = new Promise((resolve) => location.hostname === "127.0.0.1" || setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}
