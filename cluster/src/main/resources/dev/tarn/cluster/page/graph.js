// The stages, with rows flowing from left to right.

const BOX = {width: 224, height: 142, across: 48, down: 14, margin: 2, padding: 12};
const LONGEST_STAGE_NAME = 28;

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

function stageBox({stage, x, y}, jobIsRunning) {
  const done = stage.verticesDone === stage.vertices;
  const share = done ? 1 : stage.bytesRead / Math.max(1, stage.bytesToRead);
  const inner = BOX.width - 2 * BOX.padding;
  const figures = [
    ['Vertices', `${whole(stage.verticesDone)} of ${whole(stage.vertices)}`],
    ['Time', duration(stage.seconds)],
    ['In, out', `${bytes(stage.bytesRead)}, ${bytes(stage.bytesWritten)}`],
    ['Rows out', whole(stage.rowsWritten)],
    ['Spilled', bytes(stage.bytesSpilled)]];
  const name = stage.name.length > LONGEST_STAGE_NAME ? `${stage.name.slice(0, LONGEST_STAGE_NAME - 1)}…` : stage.name;
  return svg('g', {class: `stage ${done ? 'done' : jobIsRunning ? 'running' : 'stopped'}`, transform: `translate(${x} ${y})`},
    svg('title', {}, stage.name),
    svg('rect', {class: 'box', width: BOX.width, height: BOX.height, rx: 7}),
    svg('text', {class: 'strong', x: BOX.padding, y: 22}, name),
    svg('rect', {class: 'track', x: BOX.padding, y: 31, width: inner, height: 5, rx: 2}),
    svg('rect', {class: 'bar', x: BOX.padding, y: 31, width: inner * share, height: 5, rx: 2}),
    figures.map(([label, value], line) => [
      svg('text', {x: BOX.padding, y: 56 + 18 * line}, label),
      svg('text', {class: 'figure', x: BOX.padding + inner, y: 56 + 18 * line, 'text-anchor': 'end'}, value)]));
}

function stageGraph(report) {
  const places = layOut(report.stages);
  const all = [...places.values()];
  const width = Math.max(...all.map(place => place.x)) + BOX.width + BOX.margin;
  const height = Math.max(...all.map(place => place.y)) + BOX.height + BOX.margin;
  return html('div', {class: 'scrolls'}, svg('svg', {id: 'graph', width, height, role: 'img', 'aria-label': 'Stages'},
    all.map(place => place.stage.inputs.map(number => edge(places.get(number), place))),
    all.map(place => stageBox(place, report.result === 'None'))));
}
