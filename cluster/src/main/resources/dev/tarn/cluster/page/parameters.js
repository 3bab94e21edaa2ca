// The fields for a script's parameters, which the service's parser finds.

import {postJson} from './api.js';
import {button, html} from './dom.js';
import {LANGUAGES, parameterKey} from './languages.js';
import {showingLatest} from './latest.js';
import {region} from './region.js';

const PAUSE_MILLIS = 250;

export const declaredIn = async ({type, script}) => script.trim() ? postJson('Parameters', {type, properties: {script}}) : [];

/** Undefined if it has none, and null if it is a secret that was not kept. */
export const valueIn = (draft, name) => new Map(draft.parameters).get(parameterKey(name, draft.type));

/** `change` takes the draft's new parameters. The element's `update` takes each newer draft. */
export function parameterFields(change) {
  let draft, declared = [], timer;

  function set(name, value) {
    const key = parameterKey(name, draft.type);
    change([...draft.parameters.filter(([other]) => other !== key), ...value === undefined ? [] : [[key, value]]]);
  }

  function field({name, otherwise}) {
    const value = valueIn(draft, name);
    const placeholder = value === null ? 'hidden: enter it again' : value === '' ? 'empty text' : otherwise || 'needed';
    // A blank field means no value, so the empty text takes a button.
    const other = value === undefined ? button('Make empty', () => set(name, ''), {class: 'link'})
      : !value && otherwise && button('Use the default', () => set(name, undefined), {class: 'link'});
    return html('div', {class: 'parameter', 'data-key': name},
      html('label', {}, LANGUAGES[draft.type].sign + name, html('input', {
        name, placeholder, value: value ?? '', autocomplete: 'off', 'aria-invalid': value === null,
        oninput: event => set(name, event.target.value || undefined)})),
      other);
  }

  const fields = region(() => declared.map(field), {id: 'parameters', class: 'row'});
  const showLatest = showingLatest(found => {
    // While the service is away, the fields stay as they are.
    declared = found.error ? declared : found;
    fields.update();
  });

  function update(newer) {
    if (newer.script !== draft?.script || newer.type !== draft.type) {
      clearTimeout(timer);
      timer = setTimeout(() => showLatest(declaredIn(newer)), draft ? PAUSE_MILLIS : 0);
    }
    draft = newer;
    fields.update();
    // Another tab may have changed a value that was typed here.
    [...fields.querySelectorAll('input')].filter(input => input !== document.activeElement).forEach(input => input.value = input.defaultValue);
  }

  return {element: fields, update};
}
