// What there is to query: the root, the mounts and the catalog, and the first rows of what is chosen.

import {actionButton} from './action.js';
import {callJson, withQuery} from './api.js';
import {button, html, note, problem, section, show} from './dom.js';
import {newDraft, openDraft} from './drafts.js';
import {grid, pager} from './grid.js';
import {LANGUAGES} from './languages.js';
import {showingLatest} from './latest.js';
import {region} from './region.js';
import {bytes} from './units.js';

const PAGE_ENTRIES = 100;
const LONGEST_NAME = 100;

const nameOf = path => (path.split('/').findLast(Boolean) ?? 'root').slice(0, LONGEST_NAME);

function starters(path, {sql, usql}) {
  const starter = (type, script) =>
    actionButton(`Query in ${LANGUAGES[type].title}`, async () => openDraft(newDraft({name: nameOf(path), type, script})));
  return sql && [starter('Sql', sql), starter('USql', usql)];
}

function filePanel(path, found, close) {
  return html('section', {},
    html('div', {class: 'row'}, html('h2', {class: 'grows'}, path), found && starters(path, found), button('Close', close)),
    !found && note('Reading its first rows…'),
    found?.error && problem(found.error),
    found?.preview && grid(found.preview),
    found?.messages?.map(text => html('p', {class: 'notice'}, text)));
}

/** It has two elements, `folders` and `file`. It keeps its place while the tab is open. */
export function fileBrowser() {
  let place = {path: sessionStorage.getItem('folder') ?? '', skip: 0};
  let chosen;
  const file = html('div', {id: 'file'});
  const search = html('input', {type: 'search', placeholder: 'Name contains', 'aria-label': 'Name of a file contains', oninput: () => turnTo(0)});
  const actions = html('div', {class: 'row'});

  const drawFile = found => show(file, chosen && filePanel(chosen, found, close));
  const showFile = showingLatest(drawFile);
  const readChosen = () => showFile(callJson(withQuery('Files', {path: chosen})));

  function choose(path) {
    const reveal = () => file.scrollIntoView({block: 'nearest'});
    chosen = path;
    drawFile();
    reveal();
    readChosen().then(reveal);
  }

  function close() {
    chosen = undefined;
    show(file);
  }

  const item = ({name, path, isFolder, bytes: size}) => html('li', {'data-key': path},
    button(name, () => isFolder ? open(path) : choose(path), {class: isFolder ? 'link folder' : 'link'}),
    size !== undefined && html('small', {}, bytes(size)));
  const heading = region(({parent = ''}) => [
    button('↑ Up', () => open(parent), {disabled: !place.path}),
    html('code', {}, place.path || 'All places')], {class: 'row place'});
  const list = region(({error, entries, count}) => error ? problem(error) : [
    html('ul', {id: 'entries', class: 'items'}, entries.map(item)),
    count === 0 && note('Nothing is here.'),
    pager({skip: place.skip, shown: entries.length, size: PAGE_ENTRIES, total: count}, turnTo)]);
  const showFolder = showingLatest(found => {
    heading.update(found);
    list.update(found);
    show(actions, found.count > 0 && found.sql && place.path !== '/' && [html('span', {class: 'faint'}, 'All its files as one table:'), starters(place.path, found)]);
  });

  const refresh = () => showFolder(callJson(withQuery('Files', {path: place.path, name: search.value, $skip: place.skip, $top: PAGE_ENTRIES})));

  function turnTo(skip) {
    place = {...place, skip};
    refresh();
  }

  function open(path) {
    place = {path, skip: 0};
    search.value = '';
    sessionStorage.setItem('folder', path);
    refresh();
  }

  /** A job that has ended may have changed what is shown. */
  function catchUp({outputs, rejects}) {
    refresh();
    if (chosen && outputs.length + rejects.length > 0) {
      readChosen();
    }
  }

  const folders = section('Files and tables', heading, search, list, actions);
  folders.id = 'browser';
  return {folders, file, refresh, catchUp};
}
