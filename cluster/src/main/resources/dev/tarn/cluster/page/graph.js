// The stages, with rows flowing from left to right.

import {classes, html, svg} from './dom.js';
import {bytes, duration, lineRanges, whole} from './units.js';

const BOX = {width: 236, height: 146, across: 44, down: 14, margin: 3, padding: 12};
const LONGEST_NAME = 27;
const LONGEST_TEXT = 32;

/** Each stage stands just left of the first that reads it, and level with its inputs where there is room. */
function layOut(stages) {
  const places = new Map(stages.map(stage => [stage.number, {stage, column: 0}]));
  const inputsOf = stage => stage.inputs.map(number => places.get(number));
  for (const place of places.values()) {
    place.column = Math.max(0, ...inputsOf(place.stage).map(input => input.column + 1));
  }
  for (const place of [...places.values()].reverse()) {
    inputsOf(place.stage).forEach(input => input.limit = Math.min(input.limit ?? Infinity, (place.limit ?? place.column) - 1));
    place.column = place.limit ?? place.column;
  }
  const freeRows = [];
  for (const place of places.values()) {
    const rows = inputsOf(place.stage).map(input => input.row);
    const level = rows.length ? (Math.min(...rows) + Math.max(...rows)) / 2 : 0;
    place.row = Math.max(level, freeRows[place.column] ?? 0);
    freeRows[place.column] = place.row + 1;
    place.x = BOX.margin + place.column * (BOX.width + BOX.across);
    place.y = BOX.margin + place.row * (BOX.height + BOX.down);
  }
  return places;
}

function edge(from, to) {
  const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x - 7, to.y + BOX.height / 2];
  const bend = BOX.across * 0.6;
  return [
    svg('path', {class: 'edge', d: `M${x1},${y1} C${x1 + bend},${y1} ${x2 - bend},${y2} ${x2},${y2}`}),
    svg('path', {class: 'arrow', d: `M${x2},${y2 - 4} l7,4 l-7,4 z`})];
}

const startOf = (text, most) => text.length > most ? `${text.slice(0, most - 1)}…` : text;
const endOf = (text, most) => text.length > most ? `…${text.slice(1 - most)}` : text;

function filesOf({reads, files, writes}) {
  const name = path => path.slice(path.lastIndexOf('/') + 1);
  const read = files > 1 ? `${whole(files)} files` : name(reads[0] ?? '');
  return endOf(writes ? `${read} → ${name(writes)}`.trim() : read, LONGEST_TEXT);
}

function figuresOf({run, state, share}) {
  if (!run) {
    return [['Not started', '']];
  }
  return [
    ['Time', state === 'done' ? duration(run.seconds) : `${Math.floor(100 * share)}% in ${duration(run.seconds)}`],
    ['Vertices', `${whole(run.verticesDone)} of ${whole(run.vertices)}`],
    ['In, out', `${bytes(run.bytesRead)}, ${bytes(run.bytesWritten)}`]];
}

function stageBox({stage, x, y}, isChosen, choose) {
  const inner = BOX.width - 2 * BOX.padding;
  const left = (top, text, kind) => svg('text', {class: kind, x: BOX.padding, y: top}, text);
  const right = (top, text, kind) => svg('text', {class: kind, x: BOX.padding + inner, y: top, 'text-anchor': 'end'}, text);
  const onkeydown = event => {
    if (event.key === 'Enter' || event.key === ' ') {
      event.preventDefault();
      choose(stage);
    }
  };
  return svg('g', {
      class: classes({stage: true, [stage.state]: true, slowest: stage.isSlowest}), transform: `translate(${x} ${y})`,
      'data-key': stage.number, role: 'button', tabindex: 0, 'aria-pressed': String(isChosen), onclick: () => choose(stage), onkeydown},
    svg('title', {}, stage.name),
    svg('rect', {class: 'box', width: BOX.width, height: BOX.height, rx: 7}),
    left(22, startOf(stage.name, LONGEST_NAME), 'strong'),
    svg('rect', {class: 'track', x: BOX.padding, y: 31, width: inner, height: 5, rx: 2}),
    svg('rect', {class: 'bar', x: BOX.padding, y: 31, width: inner * (stage.state === 'done' ? 1 : stage.share), height: 5, rx: 2}),
    left(55, startOf(lineRanges(stage.lines), LONGEST_TEXT - 9), 'lines'),
    right(55, stage.isSlowest && 'slowest', 'flag'),
    left(73, filesOf(stage), 'figure'),
    figuresOf(stage).map(([label, value], line) => [left(97 + 18 * line, label), right(97 + 18 * line, value, 'figure')]));
}

/** Scrolls a large graph, but not the page. */
export function revealChosen(parent) {
  const frame = parent.querySelector('.graph');
  const box = frame?.querySelector('[aria-pressed=true]').getBoundingClientRect();
  if (box) {
    const {right, bottom} = frame.getBoundingClientRect();
    frame.scrollBy(Math.max(0, box.right + BOX.margin - right), Math.max(0, box.bottom + BOX.margin - bottom));
  }
}

export function stageGraph(stages, chosen, choose) {
  const places = layOut(stages);
  const all = [...places.values()];
  const width = Math.max(...all.map(place => place.x)) + BOX.width + BOX.margin;
  const height = Math.max(...all.map(place => place.y)) + BOX.height + BOX.margin;
  return html('div', {class: 'scrolls graph'}, svg('svg', {id: 'graph', width, height, role: 'group', 'aria-label': 'Stages'},
    svg('g', {}, all.map(place => place.stage.inputs.map(number => edge(places.get(number), place)))),
    svg('g', {}, all.map(place => stageBox(place, place.stage === chosen, choose)))));
}
