// The drafts that this browser has.

import {button, html, section} from './dom.js';
import {allDrafts, deleteDraft} from './drafts.js';
import {region} from './region.js';

const PREVIEW_LETTERS = 80;

export function draftList(openId) {
  const remove = draft => {
    if (confirm(`Delete the draft "${draft.name}"?`)) {
      deleteDraft(draft.id);
      if (draft.id === openId) {
        location.replace('#/editor');
      }
      element.update();
    }
  };
  const item = draft => html('li', {'data-key': draft.id, 'aria-current': draft.id === openId},
    html('a', {href: `#/drafts/${draft.id}`}, draft.name, html('small', {}, draft.script.slice(0, PREVIEW_LETTERS))),
    button('×', () => remove(draft), {class: 'link', 'aria-label': `Delete ${draft.name}`}));
  const element = region((drafts = allDrafts()) => drafts.length > 0 && section('Drafts', html('ul', {id: 'drafts', class: 'items'}, drafts.map(item))));
  element.update();
  return element;
}
