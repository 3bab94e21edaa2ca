// Draws by changing only what differs, so that a click, the focus and selected text all survive polling.

import {html} from './dom.js';

const HANDLERS = ['onclick', 'oninput', 'onchange', 'onkeydown'];

/** An element whose `update(...data)` shows `draw(...data)`. Give the items of a list that may shift a `data-key`. */
export function region(draw, attributes = {}) {
  const element = html('div', attributes);
  element.update = (...data) => patchChildren(element, html('div', {}, draw(...data)));
  return element;
}

const keyOf = node => node.dataset?.key;

function patchChildren(parent, model) {
  const wanted = [...model.childNodes];
  const keys = new Set(wanted.map(keyOf));
  [...parent.children].filter(old => keyOf(old) !== undefined && !keys.has(keyOf(old))).forEach(old => old.remove());
  const byKey = new Map([...parent.children].map(old => [keyOf(old), old]));
  let next = parent.firstChild;
  for (const fresh of wanted) {
    const old = keyOf(fresh) === undefined ? next : byKey.get(keyOf(fresh));
    if (old?.nodeName !== fresh.nodeName || keyOf(old) !== keyOf(fresh)) {
      parent.insertBefore(fresh, next);
      continue;
    }
    if (old === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(old, next);
    }
    patch(old, fresh);
  }
  while (parent.childNodes.length > wanted.length) {
    parent.lastChild.remove();
  }
}

function patch(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) {
      old.data = fresh.data;
    }
    return;
  }
  // Whether details are open is the user's to say.
  old.getAttributeNames().filter(name => name !== 'open' && !fresh.hasAttribute(name)).forEach(name => old.removeAttribute(name));
  [...fresh.attributes].filter(({name, value}) => old.getAttribute(name) !== value).forEach(({name, value}) => old.setAttribute(name, value));
  HANDLERS.forEach(name => old[name] = fresh[name]);
  patchChildren(old, fresh);
}
