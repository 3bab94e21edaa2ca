// The AUs that a job used and paid for, over its time.

import {axisText, chart, scale} from './chart.js';
import {figure, html, section, svg} from './dom.js';
import {region} from './region.js';
import {count, duration} from './units.js';

const STEPS = 220;
const NARROW_PLOT = 330;

const sum = numbers => numbers.reduce((total, number) => total + number, 0);

/** Adds to each step the share of it that lies between two times, which count in steps. */
function cover(steps, from, to) {
  for (let step = Math.floor(from); step < Math.min(to, STEPS); step++) {
    steps[step] += Math.min(to, step + 1) - Math.max(from, step);
  }
  return steps;
}

/** For each stage and each step of the job's time, how many AUs the stage used on average. */
function usage({stages, seconds, au}) {
  const inSteps = time => time * STEPS / (seconds || 1);
  const during = (steps, {start, seconds: length}) => cover(steps, inSteps(start), inSteps(start + length));
  const used = stages.map(stage => stage.vertexTimes.reduce(during, new Array(STEPS).fill(0)));
  const idle = Array.from({length: STEPS}, (_, step) => Math.max(0, au - sum(used.map(steps => steps[step]))));
  // Putting an output's files together counts as use, but has no vertex. It is drawn where AUs were free, in its stage if it fits.
  stages.forEach((stage, index) => {
    let left = Math.max(0, inSteps(stage.auSecondsUsed) - sum(used[index]));
    for (const span of [stage, {start: 0, seconds}]) {
      const room = during(new Array(STEPS).fill(0), span).map((share, step) => share * idle[step]);
      const filled = Math.min(1, left / (sum(room) || 1));
      room.forEach((free, step) => {
        used[index][step] += filled * free;
        idle[step] -= filled * free;
      });
      left -= filled * sum(room);
    }
  });
  return used;
}

function draw(report, plot) {
  const x = scale(STEPS, plot.left, plot.right);
  const y = scale(report.au, plot.bottom, plot.top);
  const below = new Array(STEPS).fill(0);
  const areas = usage(report).map((steps, index) => {
    const columns = steps.map((used, step) => {
      const base = y(below[step]);
      below[step] += used;
      return used > 1e-6 ? `M${x(step)},${base} V${y(below[step])} H${x(step + 1)} V${base} z` : '';
    });
    return svg('path', {class: index % 2 ? 'used odd' : 'used', d: columns.join('')}, svg('title', {}, report.stages[index].name));
  });
  const shares = plot.right - plot.left < NARROW_PLOT ? [0, 0.5, 1] : [0, 0.25, 0.5, 0.75, 1];
  return [
    svg('rect', {class: 'paid', x: plot.left, y: plot.top, width: plot.right - plot.left, height: plot.bottom - plot.top}),
    svg('g', {}, areas),
    axisText(plot.left, 12, 'start', '■ used, by stage', 'time'),
    axisText(plot.right, 12, 'end', '□ idle', 'cost'),
    [...new Set([0, Math.floor(report.au / 2), report.au])].map(au => axisText(plot.left - 8, y(au) + 4, 'end', count(au, 'AU'))),
    shares.map(share => axisText(x(share * STEPS), plot.bottom + 18, share < 1 ? 'middle' : 'end', share ? duration(share * report.seconds) : '0'))];
}

function amounts({auSecondsBilled, auSecondsUsed}) {
  const digits = auSecondsBilled < 10 ? 2 : 1;
  const amount = (label, seconds) =>
    figure(label, seconds.toLocaleString('en-US', {minimumFractionDigits: digits, maximumFractionDigits: digits}), 'AU-seconds');
  return html('dl', {class: 'three'},
    amount('Paid for', auSecondsBilled), amount('Used', auSecondsUsed), amount('Idle', Math.max(0, auSecondsBilled - auSecondsUsed)));
}

export function timelineSection() {
  const timeline = chart('timeline', 'AUs used and paid for, over time', 4, draw);
  const figures = region(amounts);
  const update = report => {
    timeline.plot(report);
    figures.update(report);
  };
  return Object.assign(section('AUs used and paid for', timeline, figures), {update});
}
