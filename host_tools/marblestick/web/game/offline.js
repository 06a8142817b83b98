// This module keeps what the page has downloaded, and marblestick-offline.js serves that when the site is out of reach.

const FOLDER = new URL(".", import.meta.url).href;
const SITE = new URL("../..", FOLDER).href;

/** Some browsers, such as those inside chat apps, keep nothing. The page then needs a connection to open. */
export function keep(parts) {
  return keepRelease(parts).catch(() => {});
}

async function keepRelease(parts) {
  await navigator.serviceWorker.register(`${SITE}marblestick-offline.js`);
  const cache = await caches.open(FOLDER);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const names = await (await fetch(`${FOLDER}contents.json`)).json();
  const wanted = [...names.filter((name) => !name.endsWith(".bin")), ...[...parts].map((part) => `${part}.bin`)];
  await cache.addAll(wanted.map((name) => FOLDER + name).filter((address) => !kept.has(address)));
  if (kept.has(SITE)) return;

  // The index comes last, so that an earlier release stays in use until this one is whole.
  const index = await fetch(SITE, { cache: "no-cache" });
  if (!(await index.clone().text()).includes(FOLDER.slice(SITE.length))) return;
  await cache.put(SITE, index);
  for (const name of await caches.keys()) {
    if (name !== FOLDER && name.startsWith(`${SITE}marblestick/`)) await caches.delete(name);
  }
}
