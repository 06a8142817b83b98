// The browser's storage, which may be full or blocked.

let hasAskedToKeep = false;

/** Return what `use` gives, or `otherwise` if storage is full or blocked. */
export function withStorage(use, otherwise = null) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** Ask the browser, once, never to clear the storage by itself. It may refuse, or ask the user. */
export function askToKeep() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}
