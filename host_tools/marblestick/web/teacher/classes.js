// The teacher's classes, as the browser keeps them. docs/formats.md describes what is stored.
//
// Each source has a record of its own, so two windows that add results never overwrite each other's.

import { createStore, delMany, getMany, keys, setMany } from "./idb-keyval.js";
import { ask } from "./python.js";

// Sites on one host share its storage, but each has classes of its own.
const NAME = `marblestick-teacher:${new URL("../..", import.meta.url).pathname}`;
const store = createStore(NAME, "format-1");
const otherWindows = new BroadcastChannel(NAME);

const records = new Map(); // a class under its id, and a source under "class id/source id"
const unstored = new Set(); // the keys that the browser refused
const givenToPython = new Set();
const listeners = [];

export const onChange = (listener) => listeners.push(listener);
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");
export const find = (id) => records.get(id);
export const all = () => [...records.values()].filter((record) => record.code).sort((a, b) => b.made - a.made);
export const titleOf = (schoolClass) => schoolClass.title || schoolClass.code;
export const notStored = () => all().filter((each) => keysOf(each).some((key) => unstored.has(key)));

const sourceKey = (schoolClass, source) => `${schoolClass.id}/${source.id}`;
const sourceKeys = ({ id }) => [...records.keys()].filter((key) => key.startsWith(`${id}/`));
const keysOf = (schoolClass) => [schoolClass.id, ...sourceKeys(schoolClass)];

export function sourcesOf(schoolClass) {
  return sourceKeys(schoolClass)
    .map(find)
    .sort((a, b) => a.added - b.added);
}

/** Return the ids of these sources, which Python will have read before it gets another question. */
export async function read(sources) {
  const unread = sources.filter(({ id }) => !givenToPython.has(id));
  for (const { id } of unread) givenToPython.add(id);
  if (unread.length) await ask("read", unread);
  return sources.map(({ id }) => id);
}

/** Call one of the desk's methods that take a class and its sources. */
export async function askAbout(schoolClass, method, ...values) {
  return ask(method, schoolClass, await read(sourcesOf(schoolClass)), ...values);
}

export const putClass = (schoolClass, sources = []) =>
  put([[schoolClass.id, schoolClass], ...keyed(schoolClass, sources)]);
export const putSources = (schoolClass, sources) => put(keyed(schoolClass, sources));
export const removeClass = (schoolClass) => remove(keysOf(schoolClass));
export const removeSource = (schoolClass, source) => remove([sourceKey(schoolClass, source)]);

const keyed = (schoolClass, sources) => sources.map((source) => [sourceKey(schoolClass, source), source]);

/** What the browser refuses stays in memory, and is offered to it again with each later change. */
async function put(entries) {
  for (const [key, record] of entries) {
    records.set(key, record);
    unstored.add(key);
  }
  const waiting = [...unstored].map((key) => [key, find(key)]);
  try {
    await setMany(waiting, store);
    for (const [key] of waiting) unstored.delete(key);
    otherWindows.postMessage("changed");
  } catch {}
  await Promise.all(listeners.map((listener) => listener()));
}

async function remove(unwanted) {
  const stored = unwanted.filter((key) => !unstored.delete(key));
  if (stored.length) await delMany(stored, store);
  for (const key of unwanted) records.delete(key);
  await put([]);
}

/** A source never changes, so only new ones are fetched. A browser that forbids storage has none. */
export async function load() {
  try {
    const before = [...records.keys()].filter((key) => !unstored.has(key));
    const stored = new Set(await keys(store));
    const wanted = [...stored].filter((key) => !(key.includes("/") ? records : unstored).has(key));
    const found = await getMany(wanted, store);
    for (const key of before) if (!stored.has(key)) records.delete(key);
    for (const [index, key] of wanted.entries()) if (found[index]) records.set(key, found[index]);
  } catch {}
}

otherWindows.addEventListener("message", async () => {
  await load();
  for (const listener of listeners) listener();
});
