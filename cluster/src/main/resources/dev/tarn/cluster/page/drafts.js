// Scripts that are being written, which the browser keeps until they are deleted.

import {LANGUAGES, parameterKey} from './languages.js';

const PREFIX = 'draft:';

/** The values that the service's `Secrets` hides: a URL with a password or a query, and a signature. */
const SECRET = /^\w+:\/\/[^/:]*:[^/@]*@|^https?:\/\/[^?]*\?|(^|[?&;])(sig|[\w-]*signature)=/i;

/** By draft. A secret is never stored, so it lasts only as long as the page. */
const secrets = new Map();
const isSecret = ([, value]) => value !== null && SECRET.test(value);

/** Stands for a text that may hold a secret, to tell later whether it has changed. It is FNV-1a. */
export function digestOf(text) {
  let digest = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    digest = Math.imul(digest ^ text.charCodeAt(index), 0x01000193);
  }
  return digest;
}

/** Not `crypto.randomUUID`, which a page has only over HTTPS or on loopback. */
export const newId = () => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16));

/** `parameters` are pairs of a key and a value, which is null where it must be entered again. */
export const newDraft = (fields = {}) =>
  ({id: newId(), name: 'query', type: 'Sql', script: LANGUAGES.Sql.example, au: 1, priority: 1000, parameters: [], ...fields});

export const copyOf = job => newDraft({
  name: job.name,
  type: job.type,
  script: job.properties.script,
  java: job.properties.codeBehind,
  au: job.degreeOfParallelism ?? 1,
  priority: job.priority,
  maxCost: job.maxCost,
  parameters: Object.entries(job.parameters ?? {})
    .map(([name, value]) => [parameterKey(name, job.type), job.hiddenParameters?.includes(name) ? null : value])});

export const storageKeyOf = id => PREFIX + id;
export const deleteDraft = id => localStorage.removeItem(storageKeyOf(id));

export function findDraft(id) {
  const stored = JSON.parse(localStorage.getItem(storageKeyOf(id))) ?? undefined;
  return stored && {...stored, parameters: stored.parameters.map(([key, value]) => [key, value ?? secrets.get(id)?.get(key) ?? null])};
}

export function keepDraft(draft) {
  secrets.set(draft.id, new Map(draft.parameters.filter(isSecret)));
  const parameters = draft.parameters.map(pair => isSecret(pair) ? [pair[0], null] : pair);
  try {
    localStorage.setItem(storageKeyOf(draft.id), JSON.stringify({...draft, parameters, changed: Date.now()}));
  } catch {
    throw new Error('The browser has no room to keep this draft. Delete some others.');
  }
}

/** The last changed first. */
export const allDrafts = () => Object.keys(localStorage).filter(key => key.startsWith(PREFIX))
  .map(key => findDraft(key.slice(PREFIX.length)))
  .sort((one, other) => other.changed - one.changed);

export function openDraft(draft) {
  keepDraft(draft);
  location.hash = `#/drafts/${draft.id}`;
}
