// The timeline of AUs, and the curve of time and cost.

const PLOT = {width: 560, height: 190, left: 62, right: 504, top: 22, bottom: 166};
const TIMELINE_STEPS = 220;
// Keeps the two curves apart when both are flat.
const COST_HEADROOM = 1.25;

const scale = (most, from, to) => value => from + (to - from) * value / (most || 1);
const chart = (id, label, ...children) =>
  svg('svg', {id, class: 'chart', viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img', 'aria-label': label}, children);
const axisText = (x, y, anchor, text, kind) => svg('text', {x, y, 'text-anchor': anchor, class: kind}, text);
const gridLine = y => svg('line', {class: 'grid', x1: PLOT.left, x2: PLOT.right, y1: y, y2: y});

/** For each step of the job's time, how many AUs the stage used on average. */
function usage(stage, stepSeconds) {
  const used = new Array(TIMELINE_STEPS).fill(0);
  for (const vertex of stage.vertexTimes) {
    const [from, to] = [vertex.start / stepSeconds, (vertex.start + vertex.seconds) / stepSeconds];
    for (let step = Math.floor(from); step < Math.min(to, TIMELINE_STEPS); step++) {
      used[step] += Math.min(to, step + 1) - Math.max(from, step);
    }
  }
  return used;
}

function timeline(report) {
  const x = scale(TIMELINE_STEPS, PLOT.left, PLOT.right);
  const y = scale(report.au, PLOT.bottom, PLOT.top);
  const below = new Array(TIMELINE_STEPS).fill(0);
  const areas = report.stages.map((stage, index) => {
    const columns = usage(stage, report.seconds / TIMELINE_STEPS).map((used, step) => {
      const base = y(below[step]);
      below[step] += used;
      return used > 0 ? `M${x(step)},${base} V${y(below[step])} H${x(step + 1)} V${base} z` : '';
    });
    return svg('path', {class: index % 2 ? 'used odd' : 'used', d: columns.join('')}, svg('title', {}, stage.name));
  });
  return chart('timeline', 'AUs used and paid for, over time',
    svg('rect', {class: 'paid', x: PLOT.left, y: PLOT.top, width: PLOT.right - PLOT.left, height: PLOT.bottom - PLOT.top}),
    areas,
    axisText(PLOT.left, 12, 'start', '■ used, by stage', 'time'),
    axisText(PLOT.right, 12, 'end', '□ paid for, but idle', 'cost'),
    [...new Set([0, Math.floor(report.au / 2), report.au])].map(au => axisText(PLOT.left - 8, y(au) + 4, 'end', count(au, 'AU'))),
    [0, 0.25, 0.5, 0.75, 1].map(share =>
      axisText(x(share * TIMELINE_STEPS), PLOT.bottom + 18, 'middle', share ? duration(share * report.seconds) : '0')));
}

function adviceCurve({advice: {curve}, au, currency}) {
  const position = scale(Math.log2(curve.at(-1).au), PLOT.left + 12, PLOT.right - 12);
  const x = choice => position(Math.log2(choice.au));
  const series = (kind, field, headroom, spell, labelX, anchor) => {
    const most = headroom * Math.max(...curve.map(choice => choice[field]));
    const y = scale(most, PLOT.bottom, PLOT.top);
    return [
      [0, most / 2, most].map(value => axisText(labelX, y(value) + 4, anchor, value ? spell(value) : '0', kind)),
      svg('polyline', {class: kind, points: curve.map(choice => `${x(choice)},${y(choice[field])}`).join(' ')}),
      curve.map(choice => svg('circle', {class: kind, cx: x(choice), cy: y(choice[field]), r: 3.5},
        svg('title', {}, `${count(choice.au, 'AU')}: ${spell(choice[field])}`)))];
  };
  const labelled = curve.filter(choice => curve.length <= 12 || Number.isInteger(Math.log2(choice.au)));
  return chart('curve', 'Predicted time and cost for each number of AUs',
    [PLOT.top, (PLOT.top + PLOT.bottom) / 2, PLOT.bottom].map(gridLine),
    svg('line', {class: 'actual', x1: x({au}), x2: x({au}), y1: PLOT.top - 6, y2: PLOT.bottom}),
    axisText(x({au}), 11, 'middle', 'this run'),
    axisText(PLOT.left - 14, 11, 'end', 'time', 'time'),
    axisText(PLOT.right + 14, 11, 'start', 'cost', 'cost'),
    series('time', 'seconds', 1, duration, PLOT.left - 4, 'end'),
    series('cost', 'cost', COST_HEADROOM, cost => money(cost, currency), PLOT.right + 4, 'start'),
    labelled.map(choice => axisText(x(choice), PLOT.bottom + 18, 'middle', String(choice.au))),
    axisText(PLOT.right + 14, PLOT.bottom + 18, 'start', 'AUs'));
}
