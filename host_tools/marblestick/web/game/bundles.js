// Downloads of the firmware's parts. __init__.py makes them, and describes their format.

const NEWLINE = 10;

/** The connection failed, or the site has a new release and no longer has this one's files. */
export class DownloadError extends Error {}

/** Return {path: Uint8Array}. `signal` is that of `fetch`. */
export async function download(part, signal) {
  try {
    const response = await fetch(new URL(`${part}.bin`, import.meta.url), { signal });
    if (!response.ok) throw new Error(response.statusText);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const files = {};
    let start = bytes.indexOf(NEWLINE) + 1;
    for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))))) {
      files[path] = bytes.subarray(start, start + size);
      start += size;
    }
    return files;
  } catch (cause) {
    throw new DownloadError(part, { cause });
  }
}
