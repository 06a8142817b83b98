// The teacher's classes, as the browser keeps them. docs/formats.md describes what is stored.
//
// Each source has a record of its own, so two windows that add results never overwrite each other's.

import { SITE } from "./address.js";
import FACTS from "./facts.js";
import { createStore, delMany, getMany, keys, setMany } from "./idb-keyval.js";
import { inTurn } from "./page.js";
import { ask } from "./python.js";

// Sites on one host share its storage, but each has classes of its own.
const NAME = `marblestick-teacher:${SITE.pathname}`;
const database = createStore(NAME, "format-1");
const otherWindows = new BroadcastChannel(NAME);

const records = new Map(); // a class under its id, and a source under "class id/source id"
const unstored = new Set(); // the keys that the browser refused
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

/** Return a class's book: the class, its sources and the other classes, which is all that the desk needs. */
export async function bookOf(given) {
  await upgrade();
  const schoolClass = find(given.id) ?? given;
  return { schoolClass, sources: sourcesOf(schoolClass), others: all().filter((other) => other.id !== given.id) };
}

/** Call one of the desk's methods that take a book. */
export const askAbout = async (schoolClass, method, ...values) => ask(method, await bookOf(schoolClass), ...values);

/** Replace each source of format 1, which holds all that was added, by one that holds only the results. */
export const upgrade = inTurn(async () => {
  const old = [...records].filter(([, record]) => record.data);
  const upgraded = await Promise.all(old.map(async ([key, source]) => [key, await ask("upgrade", source)]));
  if (old.length) await store(upgraded.filter(([key]) => records.has(key)));
});

export const putClass = (schoolClass, sources = []) =>
  put([[schoolClass.id, schoolClass], ...keyed(schoolClass, sources)]);
export const putSources = (schoolClass, sources) => put(keyed(schoolClass, sources));
export const removeClass = (schoolClass) => remove(keysOf(schoolClass));
export const removeSource = (schoolClass, source) => remove([sourceKey(schoolClass, source)]);

/** Take a run or a note out of a class, and put it into the class `home` if that is given. */
export async function takeOut(schoolClass, key, home) {
  const { gone, rest, taken } = await ask("take_out", sourcesOf(schoolClass), key);
  await store([...keyed(schoolClass, rest), ...(home ? keyed(home, taken) : [])]);
  await remove(gone.map((source) => sourceKey(schoolClass, source)));
}

/** Return a text that changes whenever the class's file would. */
function stateOf({ title, names, seats, form, otherMarks }, sources) {
  return JSON.stringify([title, names, seats, form, otherMarks, sources.map(({ id }) => id).sort()]);
}

/** Return the class with a note that a file holds it with these sources. */
export const asSaved = (schoolClass, sources) => ({ ...schoolClass, saved: stateOf(schoolClass, sources) });
export const isSaved = (schoolClass) => schoolClass.saved === stateOf(schoolClass, sourcesOf(schoolClass));

const keyed = (schoolClass, sources) => sources.map((source) => [sourceKey(schoolClass, source), source]);

async function put(entries) {
  await store(entries);
  await Promise.all(listeners.map((listener) => listener()));
}

/** Store records. What the browser refuses stays in memory, and is offered to it again with each later change. */
async function store(entries) {
  for (const [key, record] of entries) {
    records.set(key, record);
    unstored.add(key);
  }
  const waiting = [...unstored].map((key) => [key, find(key)]);
  try {
    await setMany(waiting, database);
    for (const [key] of waiting) unstored.delete(key);
    otherWindows.postMessage("changed");
  } catch {}
}

async function remove(unwanted) {
  const stored = unwanted.filter((key) => !unstored.delete(key));
  if (stored.length) await delMany(stored, database);
  for (const key of unwanted) records.delete(key);
  await put([]);
}

/** Fetch the classes, and the sources that are new: a source never changes. A browser may forbid storage. */
export async function load() {
  try {
    const before = [...records.keys()].filter((key) => !unstored.has(key));
    const stored = new Set(await keys(database));
    const wanted = [...stored].filter((key) => !(key.includes("/") ? records : unstored).has(key));
    const found = await getMany(wanted, database);
    for (const key of before) if (!stored.has(key)) records.delete(key);
    for (const [index, key] of wanted.entries()) {
      if (found[index]) records.set(key, key.includes("/") ? found[index] : { ...FACTS.unmarked, ...found[index] });
    }
  } catch {}
}

otherWindows.addEventListener("message", async () => {
  await load();
  for (const listener of listeners) listener();
});
