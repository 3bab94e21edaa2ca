// One of a job's outputs: the first rows that the job wrote, and its downloads.

import {actionButton} from './action.js';
import {html, note} from './dom.js';
import {grid} from './grid.js';
import {region} from './region.js';
import {bytes, count} from './units.js';

const MOST_CHOICES = 200;

/** A list of the files, which a search narrows if they are many. */
function fileChooser(output, first, choose) {
  const start = output.path.lastIndexOf('/', output.path.indexOf('{')) + 1;
  const list = region(files => html('select', {'aria-label': 'File', onchange: event => choose(event.target.value)},
    files.map(file => html('option', {value: file, 'data-key': file}, file.slice(start)))));
  const narrow = text => {
    const matching = [first, ...output.files.filter(file => file !== first)].filter(file => file.slice(start).includes(text));
    list.update(matching.slice(0, MOST_CHOICES));
    choose(list.firstChild.value);
  };
  narrow('');
  return [output.files.length > MOST_CHOICES
    && html('input', {type: 'search', placeholder: 'Path contains', 'aria-label': 'Path contains', oninput: event => narrow(event.target.value)}), list];
}

function firstRows(output, file, previews) {
  const preview = previews[file];
  if (!file) {
    return output.files.length > 0 && note('No file has such a path.');
  }
  if (!preview) {
    return note('The first rows of this file were not kept with the job.');
  }
  return [grid(preview), (output.files.length > 1 || preview.rows.length < output.rows) && note("The file's first rows, as this job wrote them.")];
}

/** Without `service`, nothing can be downloaded. */
export function outputView(output, previews, service) {
  const rows = region(file => firstRows(output, file, previews));
  const isSet = output.files.length > 1;
  let chosen;
  const choose = file => {
    chosen = file;
    rows.update(file);
  };
  choose(output.files.find(file => previews[file]) ?? output.files[0]);
  const download = service && chosen && actionButton('Download', async () => chosen && service.download('Output', {path: chosen, asWritten: true}));
  return html('div', {class: 'file'},
    html('div', {class: 'row'},
      html('code', {}, output.path),
      html('span', {class: 'faint grows'}, [count(output.rows, 'row'), bytes(output.bytes), isSet && count(output.files.length, 'file')].filter(Boolean).join(', ')),
      isSet ? service && actionButton('Download all as zip', () => service.download('Output', {path: output.path, all: true})) : download),
    isSet && html('div', {class: 'row'}, fileChooser(output, chosen, choose), download),
    rows);
}
