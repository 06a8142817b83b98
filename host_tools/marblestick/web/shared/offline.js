// The way to marblestick-offline.js, which keeps pages and serves them when the site is out of reach.

import { SITE } from "./address.js";

/**
 * Keep the page at this address within the site, which is "" or "name/". With `parts`, keep only those of its
 * bundles. Some browsers, such as those inside chat apps, keep nothing: the page then needs a connection.
 */
export async function keep(address, parts = null) {
  try {
    await navigator.serviceWorker.register(`${SITE}marblestick-offline.js`);
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage({ page: SITE.href + address, extras: parts && [...parts].map((part) => `${part}.bin`) });
  } catch {}
}
