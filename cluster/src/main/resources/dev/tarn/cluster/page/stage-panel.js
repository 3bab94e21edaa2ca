// One stage's files, and the time of each of its operators.

import {button, html, note} from './dom.js';
import {bytes, count, duration, lineRanges, whole} from './units.js';

const JOINING_WORTH_TELLING = 0.1;

/** The AU time that no vertex accounts for. */
const joining = run => run.vertexTimes.reduce((left, vertex) => left - vertex.seconds, run.auSecondsUsed);

function operatorTable(operators, goTo) {
  const total = operators.reduce((sum, operator) => sum + operator.seconds, 0);
  return html('div', {class: 'scrolls'}, html('table', {id: 'operators'},
    html('thead', {}, html('tr', {},
      html('th', {}, 'Operator'), html('th', {class: 'number'}, 'Rows out'), html('th', {class: 'number'}, 'AU time'), html('th', {class: 'wide'}))),
    html('tbody', {}, operators.map(({name, lines, rows, seconds}) => html('tr', {},
      html('td', {class: 'wraps'}, name, ' ', lines.length > 0 && button(lineRanges(lines), () => goTo(lines[0]), {class: 'link'})),
      html('td', {class: 'number'}, whole(rows)),
      html('td', {class: 'number'}, duration(seconds)),
      html('td', {class: 'wide'}, html('progress', {value: seconds, max: total || 1})))))));
}

export function stagePanel({name, isSlowest, reads, files, writes, run}, goTo) {
  const paths = (label, names, more) => html('p', {class: 'paths'}, html('span', {class: 'faint'}, label), ' ',
    html('code', {}, names.join(', ')), more > 0 && ` and ${count(more, 'other file')}`);
  return html('section', {id: 'stage'},
    html('h2', {}, name, ' ', isSlowest && html('span', {class: 'badge slowest'}, 'slowest')),
    html('div', {}, files > 0 && paths('Reads', reads, files - reads.length), writes && paths('Writes', [writes])),
    html('div', {}, run?.operators.length > 0 && operatorTable(run.operators, goTo)),
    note(!run ? 'It has not started. Until it does, the plan may change.' : [
      `${count(run.rowsWritten, 'row')} out, ${bytes(run.bytesSpilled)} spilled. Its longest vertex took ${duration(run.longestVertexSeconds)}.`,
      joining(run) > JOINING_WORTH_TELLING * run.auSecondsUsed && ` Putting its output together took ${duration(joining(run))}.`,
      run.verticesDone < run.vertices && ' Operators count only the vertices that have ended.']));
}
