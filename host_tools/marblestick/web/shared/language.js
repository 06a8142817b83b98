// The page's language, its switch, and each text in it.

import { addressFields, setAddressField } from "./address.js";
import { withStorage } from "./storage.js";

const STORED = "marblestick.language";
const ENGLISH = { texts: {}, forms: [] };
const ATTRIBUTES = ["title", "placeholder", "aria-label", "alt"];
// An input method types these for the keys of a full stop, quotation marks and a dash.
const PUNCTUATION = { "。": ".", "、": ",", "“": '"', "”": '"', "‘": "'", "’": "'", "—": "-", "–": "-", "−": "-" };

const originals = new WeakMap();
const listeners = [];
let tag = "en";
let catalogue = ENGLISH;

const find = (key) => (Object.hasOwn(catalogue.texts, key) ? catalogue.texts[key] : undefined);
const fill = (text, fields = {}) => text.replace(/\{(\w+)\}/g, (whole, name) => fields[name] ?? whole);

export const tr = (text, fields) => fill(find(text) ?? text, fields);
export const trIn = (context, text, fields) => fill(find(`${context}\u0004${text}`) ?? text, fields);
/** Only mark a text, which `tr` translates when it is shown. */
export const later = (text) => text;
export const language = () => tag;
export const onLanguage = (listener) => listeners.push(listener);

export function trN(one, many, count, fields) {
  const form = catalogue.forms[count < 200 ? count : 100 + (count % 100)];
  return fill(find(`${one}\u0000`)?.[form] ?? (count === 1 ? one : many), fields);
}

/** Full-width letters, digits, punctuation and spaces become their ASCII forms. */
export const plain = (typed) => typed.normalize("NFKC").replace(/./gu, (sign) => PUNCTUATION[sign] ?? sign);

/** Safari ends a composition before it sends that Enter, and marks the key only by its code. */
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** Return the first wish that is on offer, where zh-TW and zh-HK both mean zh-Hant. */
export function match(wishes, offered) {
  const written = (name) => {
    try {
      const { language, script } = new Intl.Locale(name).maximize();
      return `${language}-${script}`;
    } catch {
      return null;
    }
  };
  const found = wishes.filter(Boolean).map((wish) => offered.find((one) => written(one) === written(wish)));
  return found.find(Boolean) ?? "en";
}

/** Elements marked `data-tr`, and the attributes that people read, get the current language. */
export function translate(root = document) {
  for (const element of root.querySelectorAll("[data-tr]")) {
    const part = element.children.length ? "innerHTML" : "textContent";
    element[part] = tr(original(element, "content", element[part]));
  }
  for (const name of ATTRIBUTES) {
    for (const element of root.querySelectorAll(`[${name}]`)) {
      element.setAttribute(name, tr(original(element, name, element.getAttribute(name))));
    }
  }
}

function original(element, part, shown) {
  if (!originals.has(element)) originals.set(element, {});
  const parts = originals.get(element);
  parts[part] ??= shown.replace(/[ \t\r\n]+/g, " ").trim();
  return parts[part];
}

/** The page starts in the language of its address, or the one chosen before, or the browser's. */
export async function startLanguage(page, select) {
  const { default: names } = await import("./languages.js");
  const asked = addressFields().get("language");
  const stored = withStorage(() => localStorage.getItem(STORED));
  const first = match([asked, stored, ...navigator.languages], Object.keys(names));
  speak(first, await download(page, first));
  select.replaceChildren(
    ...Object.entries(names).map(([lang, name]) => Object.assign(new Option(name, lang), { lang })),
  );
  select.value = tag;
  select.addEventListener("change", async () => {
    const wanted = select.value;
    const found = await download(page, wanted);
    if (select.value !== wanted) return; // Another has been chosen meanwhile.
    speak(wanted, found);
    select.value = tag;
    withStorage(() => localStorage.setItem(STORED, tag));
    if (asked) setAddressField("language", tag);
    for (const listener of listeners) listener(tag);
  });
}

/** Return a language's catalogue, or null if it cannot be fetched. */
async function download(page, wanted) {
  if (wanted === "en") return ENGLISH;
  return fetch(new URL(`texts-${page}-${wanted}.json`, import.meta.url))
    .then((response) => response.json())
    .catch(() => null);
}

/** Change to a language. With no catalogue, leave the page as it is. */
function speak(wanted, found) {
  if (!found) return;
  [tag, catalogue] = [wanted, found];
  document.documentElement.lang = tag;
  translate();
}
