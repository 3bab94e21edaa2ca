// The rows that an ended job has left: those of its queries, its rejects and its outputs.

import {actionButton} from './action.js';
import {html, note, section} from './dom.js';
import {grid, pagedGrid} from './grid.js';
import {outputView} from './outputs.js';
import {rejectsView} from './rejects.js';
import {bytes, count} from './units.js';

function resultView({rows, bytes: size}, query, saved, service) {
  return html('div', {class: 'file'},
    html('div', {class: 'row'},
      `Query ${query}`,
      html('span', {class: 'faint grows'}, `${count(rows, 'row')}, ${bytes(size)}`),
      service && actionButton('Download', () => service.download('Result', {query}))),
    service ? pagedGrid(rows, page => service.rows('Result/Preview', {query, ...page}))
      : saved ? grid(saved) : note('Its rows are not in this file.'));
}

/** A saved view has `results` in place of a `service`. */
export function published({report, details, results = {}}, service) {
  const part = (title, id, views) => views.length > 0 && section(title, html('div', {id}, views));
  return [
    part('Results', 'results', report.results.map((result, index) => resultView(result, index + 1, results[index + 1], service))),
    part('Rejected rows', 'rejects', report.rejects.filter(file => file.rows > 0).map(file => rejectsView(file, details, service))),
    part('Outputs', 'outputs', report.outputs.map(output => outputView(output, details.previews, service)))];
}
