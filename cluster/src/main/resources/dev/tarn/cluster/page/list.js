// The list of jobs. Its filter and its page are in the address, for Back and reload.

import {callJson, withQuery} from './api.js';
import {badge, html, note} from './dom.js';
import {pager} from './grid.js';
import {stateOf} from './jobs.js';
import {poll} from './poll.js';
import {region} from './region.js';
import {clock, duration, money} from './units.js';

const PAGE_JOBS = 50;
const FILTERS = new Map([
  ['Queued', "state eq 'Queued'"],
  ['Running', "state eq 'Running'"],
  ['Succeeded', "result eq 'Succeeded'"],
  ['Failed', "result eq 'Failed'"],
  ['Cancelled', "result eq 'Cancelled'"]]);
const COLUMNS = [
  ['Name', 'name', job => html('a', {href: `#/jobs/${job.jobId}`}, job.name)],
  ['State', 'state', job => badge(stateOf(job))],
  ['Submitted', 'when', job => clock(job.submitTime)],
  ['By', 'wide', job => job.submitter],
  ['Priority', 'number wide', job => job.priority],
  ['AUs', 'number wide', job => job.grantedAu ?? job.degreeOfParallelism ?? `${job.degreeOfParallelismPercent}%`],
  ['Time', 'number', job => job.startTime && job.endTime && duration((new Date(job.endTime) - new Date(job.startTime)) / 1000)],
  ['Cost', 'number', (job, currency) => job.endTime && money(job.cost, currency)]];

function jobTable(jobs, currency) {
  return html('div', {class: 'scrolls'}, html('table', {id: 'jobs'},
    html('thead', {}, html('tr', {}, COLUMNS.map(([title, kind]) => html('th', {class: kind}, title)))),
    html('tbody', {}, jobs.map(job =>
      html('tr', {'data-key': job.jobId}, COLUMNS.map(([, kind, valueOf]) => html('td', {class: kind}, valueOf(job, currency))))))));
}

export function listPage(address, signal) {
  document.title = 'Jobs · Tarn';
  let skip = PAGE_JOBS * Math.max(0, (parseInt(address.get('page')) || 1) - 1);
  const name = html('input', {type: 'search', placeholder: 'Name contains', 'aria-label': 'Name contains', value: address.get('name') ?? '',
    oninput: () => turnTo(0, 'replaceState')});
  const state = html('select', {'aria-label': 'State', onchange: () => turnTo(0)},
    html('option', {value: ''}, 'All states'),
    [...FILTERS.keys()].map(title => html('option', {selected: title === address.get('state')}, title)));
  const table = region((jobs, total, currency) => html('section', {},
    html('div', {}, jobs.length > 0 ? jobTable(jobs, currency) : note(total > 0 ? 'This page has no jobs any more.' : 'There are no such jobs.')),
    pager({skip, shown: jobs.length, size: PAGE_JOBS, total}, turnTo, ['Newer', 'Older'])));

  const query = () => withQuery('Jobs', {
    $filter: [FILTERS.get(state.value), name.value && `contains(tolower(name), '${name.value.toLowerCase().replaceAll("'", "''")}')`]
      .filter(Boolean).join(' and '),
    $top: PAGE_JOBS,
    $skip: skip,
    $count: true});

  function turnTo(first, recording = 'pushState') {
    skip = first;
    const chosen = {name: name.value, state: state.value, page: skip && skip / PAGE_JOBS + 1};
    history[recording](null, '', withQuery('#/', Object.entries(chosen).filter(([, value]) => value)));
    // If it fails, the next poll says why.
    refresh().catch(() => {});
  }

  async function refresh() {
    const asked = query();
    const [page, pool] = await Promise.all([callJson(asked), callJson('Pool')]);
    if (asked === query()) {
      table.update(page.value, page.count, pool.currency);
    }
  }

  poll(signal, refresh);
  return [html('div', {class: 'row'}, html('h1', {class: 'grows'}, 'Jobs'), name, state), table];
}
