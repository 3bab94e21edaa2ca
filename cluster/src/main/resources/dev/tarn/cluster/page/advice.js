// The time and cost that a job would have on other numbers of AUs.

import {axisText, chart, scale} from './chart.js';
import {figure, html, note, section, svg} from './dom.js';
import {region} from './region.js';
import {count, duration, money} from './units.js';

// Keeps the two curves apart when both are flat.
const COST_HEADROOM = 1.25;
const LABEL_PIXELS = 30;

function draw({advice: {curve}, au, currency}, plot) {
  const position = scale(Math.log2(curve.at(-1).au), plot.left + 12, plot.right - 12);
  const x = choice => position(Math.log2(choice.au));
  const series = (kind, field, headroom, spell, labelX, anchor) => {
    const most = headroom * Math.max(...curve.map(choice => choice[field]));
    const y = scale(most, plot.bottom, plot.top);
    return [
      [0, most / 2, most].map(value => axisText(labelX, y(value) + 4, anchor, value ? spell(value) : '0', kind)),
      svg('polyline', {class: kind, points: curve.map(choice => `${x(choice)},${y(choice[field])}`).join(' ')}),
      curve.map(choice => svg('circle', {class: kind, cx: x(choice), cy: y(choice[field]), r: 3},
        svg('title', {}, `${count(choice.au, 'AU')}: ${spell(choice[field])}`)))];
  };
  const labelled = curve.reduce((kept, choice) => x(choice) - x(kept.at(-1)) < LABEL_PIXELS ? kept : [...kept, choice], [curve[0]]);
  return [
    [plot.top, (plot.top + plot.bottom) / 2, plot.bottom].map(y => svg('line', {class: 'rule', x1: plot.left, x2: plot.right, y1: y, y2: y})),
    svg('line', {class: 'actual', x1: x({au}), x2: x({au}), y1: plot.top - 6, y2: plot.bottom}),
    axisText(x({au}), 11, 'middle', 'this run'),
    axisText(plot.left - 20, 11, 'end', 'time', 'time'),
    axisText(plot.right + 20, 11, 'start', 'cost', 'cost'),
    series('time', 'seconds', 1, duration, plot.left - 4, 'end'),
    series('cost', 'cost', COST_HEADROOM, cost => money(cost, currency), plot.right + 4, 'start'),
    labelled.map(choice => axisText(x(choice), plot.bottom + 18, 'middle', String(choice.au))),
    axisText(plot.right + 14, plot.bottom + 18, 'start', 'AUs')];
}

function choices({advice, result, currency, cores}) {
  if (!advice) {
    return note(result === 'None' ? 'Advice follows when the job has succeeded.' : 'Only a job that succeeded gets advice.');
  }
  const choice = (label, {au, seconds, cost}) => figure(label, count(au, 'AU'), `${duration(seconds)}, ${money(cost, currency)}`);
  return [
    html('dl', {id: 'advice', class: 'three'}, choice('Cheapest', advice.cheapest), choice('Balanced', advice.balanced), choice('Fastest', advice.fastest)),
    advice.curve.at(-1).au > cores && html('p', {id: 'cores', class: 'faint'}, `Each AU needs a core of its own. This run had ${cores}.`)];
}

export function adviceSection() {
  const curve = chart('curve', 'Predicted time and cost for each number of AUs', 56, draw);
  const figures = region(choices);
  const update = report => {
    if (report.advice) {
      curve.plot(report);
    }
    figures.update(report);
  };
  return Object.assign(section('On other numbers of AUs', curve, figures), {update});
}
