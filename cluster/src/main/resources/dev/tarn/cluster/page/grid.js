// Rows under their columns' names and types.

import {button, classes, html, note, problem} from './dom.js';
import {showingLatest} from './latest.js';
import {region} from './region.js';
import {whole} from './units.js';

const PAGE_ROWS = 100;
const LETTERS_THAT_FIT = 60;

export function grid({columns, rows}) {
  const cell = (value, index) => html('td',
    {class: classes({number: columns[index].isNumber, null: value === null}), title: value?.length > LETTERS_THAT_FIT && value}, value ?? 'NULL');
  return html('div', {class: 'grid scrolls', tabindex: 0}, html('table', {},
    html('thead', {}, html('tr', {}, columns.map(({name, type, isNumber}) =>
      html('th', {class: isNumber && 'number'}, html('span', {}, name), html('small', {}, type))))),
    html('tbody', {}, rows.map(row => html('tr', {}, row.map(cell))))));
}

/** Where a page of `shown` things that starts after `skip` lies among all, and the buttons to its neighbours. */
export function pager({skip, shown, size, total}, turnTo, [back, forth] = ['Previous', 'Next']) {
  const lastPage = Math.max(0, Math.ceil(total / size) - 1) * size;
  return (skip > 0 || total > shown) && html('div', {class: 'row pager'},
    html('span', {class: 'faint grows'}, shown > 0 && `${whole(skip + 1)} to ${whole(skip + shown)} of ${whole(total)}`),
    button(back, () => turnTo(Math.max(0, Math.min(lastPage, skip - size))), {disabled: skip === 0}),
    button(forth, () => turnTo(skip + shown), {disabled: skip + shown >= total}));
}

/** `load({$skip, $top})` promises a page of the `total` rows, which is short if they are very long. */
export function pagedGrid(total, load) {
  let skip;
  const element = region(({error, ...page}) => error
    ? html('div', {class: 'row pager'}, problem(error), button('Try again', () => turnTo(skip)))
    : [grid(page), total === 0 && note('There are no rows.'), pager({skip, shown: page.rows.length, size: PAGE_ROWS, total}, turnTo)]);
  const showLatest = showingLatest(element.update);

  function turnTo(first) {
    skip = first;
    showLatest(load({$skip: skip, $top: PAGE_ROWS}));
  }

  turnTo(0);
  return element;
}
