// The service worker. It keeps the pages that ask for that (shared/offline.js), and answers for them when the
// site cannot. It lies at the top of the site, since a worker can answer only for addresses below its own.
//
// Each release of a page has a cache, named after its folder. The page's index goes in last, so a release that
// has its index there is whole.

const { clients, registration } = globalThis;
const SITE = registration.scope;
const PATIENCE_MS = 4000;
const FOLDER = /marblestick\/(\w+-)[0-9a-f]{10}\//;
/** A page can do without these: the bundles of modes and languages, and the home screen's icons. */
const EXTRA = /\.(bin|png)$/;
/** `marblestick play` takes its time to build a changed level, and answers 500 with what is wrong in it. */
const IS_PLAY = location.hostname === "127.0.0.1";

addEventListener("install", () => globalThis.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const { page, extras } = event.data;
  event.waitUntil(fetchIndex(page).then((index) => keep(page, index, extras)));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && /\/(index\.html)?$/.test(address)) {
    event.respondWith(open(address.replace(/index\.html$/, ""), event));
  } else if (FOLDER.test(address)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});

const fetchIndex = (address) => fetch(address, { cache: "no-cache", redirect: "manual" });

/** Return the index of the site's newest release if all of that comes in time, or else the one that is kept. */
async function open(page, event) {
  const kept = await caches.match(page);
  if (!kept) return fetch(event.request);
  const newest = fetchIndex(event.request.url)
    .then(async (index) => {
      const isForUser = index.type === "opaqueredirect" || (IS_PLAY && index.status === 500);
      if (!isForUser) await keep(page, index.clone(), []);
      return index;
    })
    .catch(() => kept);
  event.waitUntil(newest);
  return Promise.race([newest, new Promise((resolve) => IS_PLAY || setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** Keep the release that an index names, with these extras (null for all) and those that were kept before. */
async function keep(page, index, extras) {
  const [path, prefix] = (await index.clone().text()).match(FOLDER); // An error page has no match, so this throws.
  const folder = SITE + path;
  const releases = (await caches.keys()).filter((name) => name.startsWith(`${SITE}marblestick/${prefix}`));
  const before = (await Promise.all(releases.map(addressesIn))).flat();
  const wasKept = (name) => before.some((address) => address.endsWith(`/${name}`));
  const isWanted = (name) => !EXTRA.test(name) || !extras || extras.includes(name) || wasKept(name);

  const contents = `${folder}contents.json`;
  const names = await ((await caches.match(contents)) ?? (await fetch(contents))).json();
  const wanted = names.filter(isWanted).map((name) => folder + name);
  const cache = await caches.open(folder);
  await cache.addAll(wanted.filter((address) => !before.includes(address)));
  await cache.put(page, index);
  for (const name of releases) if (name !== folder) await caches.delete(name);
}

async function addressesIn(name) {
  const cache = await caches.open(name);
  return (await cache.keys()).map((request) => request.url);
}
