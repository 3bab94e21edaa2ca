// What the charts share. Each is drawn at the width that it has, so that its labels keep their size.

import {svg} from './dom.js';
import {region} from './region.js';

const HEIGHT = 190;
const USUAL_WIDTH = 560;

export const scale = (most, from, to) => value => from + (to - from) * value / (most || 1);
export const axisText = (x, y, anchor, text, kind) => svg('text', {x, y, 'text-anchor': anchor, class: kind}, text);

/** `draw(data, plot)` gives the shapes, within the plot's left, right, top and bottom. */
export function chart(id, label, rightMargin, draw) {
  const element = region((data, width) => svg('svg', {id, width, height: HEIGHT, role: 'img', 'aria-label': label},
    draw(data, {left: 62, right: width - rightMargin, top: 22, bottom: HEIGHT - 24})), {class: 'chart'});
  let shown;
  element.plot = data => {
    shown = data;
    element.update(data, element.clientWidth || USUAL_WIDTH);
  };
  new ResizeObserver(() => shown && element.plot(shown)).observe(element);
  return element;
}
