// The fields of the page's address, which people retype and which apps add to.

/** The top of the site. Every module lies two folders below it. */
export const SITE = new URL("../..", import.meta.url);

/** A link in a message takes the end of its sentence along. */
const SENTENCE_END = /[\s.,;:!?。．，、；：！？]+$/u;

const simple = (name) => name.normalize("NFKC").trim().toLowerCase();

/** Return a Map of the fields before and after the `#`, with their names in lower case. */
export function addressFields() {
  const pairs = [...new URLSearchParams(location.search), ...new URLSearchParams(location.hash.slice(1))];
  if (pairs.length) pairs.push(pairs.pop().map((text) => text.replace(SENTENCE_END, "")));
  return new Map(pairs.map(([name, value]) => [simple(name), value]).filter(([name]) => name));
}

/** Change one field of the address, for a reload or a bookmark. The page stays as it is. */
export function setAddressField(name, value) {
  const address = new URL(location);
  const others = [...address.searchParams].filter(([other]) => simple(other) !== name);
  address.search = new URLSearchParams([[name, value], ...others]);
  history.replaceState(history.state, "", address);
}
