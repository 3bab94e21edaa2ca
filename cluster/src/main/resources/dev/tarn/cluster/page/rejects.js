// One of a job's rejects files: why rows were rejected, and the rows themselves.

import {actionButton} from './action.js';
import {button, html, note, show} from './dom.js';
import {grid, pagedGrid} from './grid.js';
import {count, whole} from './units.js';

/** Without `service`, there are only the rows that were kept with the job. */
export function rejectsView({path, rows: total}, {previews, reasons: allReasons}, service) {
  const reasons = allReasons[path] ?? [];
  const uncounted = total - reasons.reduce((sum, {rows}) => sum + rows, 0);
  const shown = html('div', {}, previews[path] && grid(previews[path]));
  const showWhole = (rows, filter) =>
    show(shown, html('div', {class: 'whole'}, pagedGrid(rows, page => service.rows('Rejects', {path, ...filter, ...page}))));
  const reasonRow = ({column, reason, rows}) => html('tr', {},
    html('td', {class: 'number'}, whole(rows)),
    html('td', {}, column),
    html('td', {class: 'wraps'}, service ? button(reason, () => showWhole(rows, {column, reason}), {class: 'link'}) : reason));
  return html('div', {class: 'file'},
    html('div', {class: 'row'},
      html('code', {}, path),
      html('span', {class: 'faint grows'}, count(total, 'row')),
      service && [button('Show all rows in full', () => showWhole(total)), actionButton('Download', () => service.download('Output', {path, asWritten: true}))]),
    reasons.length > 0 && [
      html('div', {class: 'scrolls reasons'}, html('table', {},
        html('thead', {}, html('tr', {}, html('th', {class: 'number'}, 'Rows'), html('th', {}, 'Column'), html('th', {}, 'Reason'))),
        html('tbody', {}, reasons.map(reasonRow)))),
      uncounted > 0 && note(`And ${count(uncounted, 'row')} for other reasons.`)],
    shown);
}
