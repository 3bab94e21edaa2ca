// Every element is made here. A string always becomes a text node, so nothing that a user wrote is ever parsed.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element[name] = value;
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value);
    }
  }
  return show(element, children);
}

/** Replaces what the element holds. Lists are flattened, and false, undefined and '' stand for nothing. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child !== false && child !== undefined && child !== ''));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export const section = (title, ...children) => html('section', {}, html('h2', {}, title), children);
export const note = (...text) => html('p', {class: 'faint'}, text);
export const problem = text => html('span', {class: 'problem', role: 'alert'}, text);
export const badge = state => html('span', {class: `badge ${state}`}, state);
export const button = (title, onclick, attributes = {}) => html('button', {type: 'button', onclick, ...attributes}, title);
export const figure = (label, value, detail) => html('div', {}, html('dt', {}, label), html('dd', {}, value, html('small', {}, detail)));

/** The class names whose values are true. */
export const classes = wanted => Object.keys(wanted).filter(name => wanted[name]).join(' ');
