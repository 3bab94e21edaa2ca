// The fields and the editors of a draft.

import {codeEditor} from './code-editor.js';
import {button, html} from './dom.js';
import {LANGUAGES} from './languages.js';
import {parameterFields} from './parameters.js';

const LARGEST_NUMBER = 2 ** 31 - 1;
const LONGEST_NAME = 1024;

/** `change` takes the fields that the user has changed. `update` takes each newer draft. */
export function draftForm(change, onRun, signal) {
  let draft;
  const input = (key, attributes) => html('input', {id: key, ...attributes,
    oninput: ({target}) => change({[key]: target.type !== 'number' ? target.value : target.value ? target.valueAsNumber : undefined})});
  const positive = {type: 'number', min: 1, max: LARGEST_NUMBER, required: true};
  const inputs = {
    name: input('name', {required: true, maxlength: LONGEST_NAME}),
    type: html('select', {id: 'language', onchange: event => changeLanguage(event.target.value)},
      Object.entries(LANGUAGES).map(([type, {title}]) => html('option', {value: type}, title))),
    au: input('au', positive),
    priority: input('priority', positive),
    maxCost: input('maxCost', {type: 'number', min: 0, step: 'any', placeholder: 'none'})};
  const script = codeEditor({id: 'script', label: 'Script', onChange: text => change({script: text}), onRun, signal});
  const java = codeEditor({id: 'java', label: 'Java', onChange: text => change({java: text}), onRun, signal});
  const parameters = parameterFields(values => change({parameters: values}));
  const addJava = button('Add Java', () => change({java: ''}), {class: 'link'});
  const javaPart = html('div', {class: 'java'},
    html('div', {class: 'row'}, html('h2', {class: 'grows'}, 'Java'), button('Remove Java', () => change({java: undefined}))), java.element);

  /** An example gives way to the other language's, but what someone wrote stays. */
  function changeLanguage(type) {
    change({type, script: draft.script === LANGUAGES[draft.type].example ? LANGUAGES[type].example : draft.script});
  }

  function update(newer) {
    draft = newer;
    Object.entries(inputs).filter(([, field]) => field !== document.activeElement).forEach(([key, field]) => field.value = draft[key] ?? '');
    script.load(draft.script, draft.type);
    java.load(draft.java ?? '', 'Java');
    javaPart.hidden = draft.type !== 'USql' || draft.java === undefined;
    addJava.hidden = draft.type !== 'USql' || draft.java !== undefined;
    parameters.update(draft);
  }

  const field = (title, key) => html('label', {class: key}, title, inputs[key]);
  return {
    update,
    sourcesOf: name => new Map([[name, {...script, title: 'Line'}], [`${name}.java`, {...java, title: 'Java, line'}]]),
    settings: [field('Name', 'name'), field('Language', 'type'), field('AUs', 'au'), field('Priority', 'priority'), field('Cost limit', 'maxCost')],
    script: script.element,
    extras: [parameters.element, javaPart, addJava]};
}
