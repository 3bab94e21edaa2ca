// A job's main figures.

import {figure, html} from './dom.js';
import {bytes, count, duration, money, whole} from './units.js';

export function totals(report) {
  const idleShare = Math.round(100 * Math.max(0, 1 - report.auSecondsUsed / report.auSecondsBilled));
  const read = report.result === 'None'
    ? figure('Read', bytes(report.bytesRead), 'by finished stages')
    : figure('Read', bytes(report.bytesRead), `${count(report.rowsRead, 'row')}, ${count(report.filesRead, 'file')}`);
  return html('section', {}, html('dl', {id: 'totals'},
    figure('Time', duration(report.seconds), `on ${count(report.au, 'AU')}`),
    figure('Cost', money(report.cost, report.currency), `with a fee of ${money(report.pricePerJob, report.currency)}`),
    figure('Idle AUs', money(report.idleCost, report.currency), `${idleShare}% of the AU time`),
    read,
    figure('Written', bytes(report.bytesWritten), count(report.rowsWritten, 'row')),
    figure('Spilled', bytes(report.bytesSpilled), 'to disk'),
    figure('Bad rows', whole(report.rowsRejected), `${count(report.valuesNulled, 'value')} nulled`),
    report.rowsIgnored > 0 && figure('Ignored rows', whole(report.rowsIgnored), 'fit no partition')));
}
