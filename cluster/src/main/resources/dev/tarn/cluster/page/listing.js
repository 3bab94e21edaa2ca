// A job's script, to read, with some of its lines marked.

import {classes, html} from './dom.js';

export function scriptListing(script) {
  const lines = script.trimEnd().split(/\r\n|\r|\n/).map(text => html('li', {}, text));
  const element = html('div', {class: 'listing', tabindex: 0}, html('ol', {}, lines));
  let marked;

  /** Takes the numbers of the lines for each of the classes `error`, `warning` and `chosen`. */
  element.mark = marks => {
    if (JSON.stringify(marks) !== marked) {
      marked = JSON.stringify(marks);
      const sets = Object.entries(marks).map(([name, numbers]) => [name, new Set(numbers)]);
      lines.forEach((line, index) => line.className = classes(Object.fromEntries(sets.map(([name, set]) => [name, set.has(index + 1)]))));
    }
  };

  element.goTo = number => lines[Math.min(number, lines.length) - 1].scrollIntoView({block: 'nearest', inline: 'start'});
  return element;
}
