// The list of jobs.

const PAGE_JOBS = 50;
const FILTERS = {
  'All states': '',
  Queued: "state eq 'Queued'",
  Running: "state eq 'Running'",
  Succeeded: "result eq 'Succeeded'",
  Failed: "result eq 'Failed'",
  Cancelled: "result eq 'Cancelled'"};

const stateOf = job => job.state === 'Ended' ? job.result : job.state;

function jobRow(job, currency) {
  const number = value => html('td', {class: 'number'}, value);
  return html('tr', {},
    html('td', {class: 'name'}, html('a', {href: `#/jobs/${job.jobId}`}, job.name)),
    html('td', {}, badge(stateOf(job))),
    html('td', {}, clock(job.submitTime)),
    html('td', {}, job.submitter),
    number(job.priority),
    number(job.grantedAu ?? job.degreeOfParallelism ?? `${job.degreeOfParallelismPercent}%`),
    number(job.startTime && job.endTime && duration((new Date(job.endTime) - new Date(job.startTime)) / 1000)),
    number(job.endTime && money(job.cost, currency)));
}

function jobTable(jobs, currency) {
  return html('div', {class: 'scrolls'}, html('table', {id: 'jobs'},
    html('thead', {}, html('tr', {},
      ['Name', 'State', 'Submitted', 'By'].map(title => html('th', {}, title)),
      ['Priority', 'AUs', 'Time', 'Cost'].map(title => html('th', {class: 'number'}, title)))),
    html('tbody', {}, jobs.map(job => jobRow(job, currency)))));
}

function listPage(signal) {
  document.title = 'Jobs · Tarn';
  let skip = 0;
  const turnTo = first => {
    skip = first;
    refresh().catch(reportTrouble);
  };
  const name = html('input', {type: 'search', placeholder: 'Name contains', 'aria-label': 'Name contains', oninput: () => turnTo(0)});
  const state = html('select', {'aria-label': 'State', onchange: () => turnTo(0)}, Object.keys(FILTERS).map(title => html('option', {}, title)));
  const table = region((jobs, total, first, currency) => html('section', {}, jobs.length === 0 ? note('There are no such jobs.') : [
    jobTable(jobs, currency),
    total > PAGE_JOBS && html('p', {class: 'row'},
      html('span', {class: 'faint grows'}, `${whole(first + 1)} to ${whole(first + jobs.length)} of ${whole(total)}`),
      html('button', {disabled: first === 0, onclick: () => turnTo(first - PAGE_JOBS)}, 'Newer'),
      html('button', {disabled: first + PAGE_JOBS >= total, onclick: () => turnTo(first + PAGE_JOBS)}, 'Older'))]));
  const query = () => String(new URLSearchParams({
    $filter: [FILTERS[state.value], name.value && `contains(name, '${name.value.replaceAll("'", "''")}')`].filter(Boolean).join(' and '),
    $top: PAGE_JOBS,
    $skip: skip,
    $count: true}));

  async function refresh() {
    const asked = query();
    const [page, pool] = await Promise.all([getJson(`Jobs?${asked}`), getJson('Pool')]);
    if (asked === query()) {
      table.update(page.value, page.count, skip, pool.currency);
    }
  }

  poll(signal, refresh);
  return [html('div', {class: 'row'}, html('h1', {class: 'grows'}, 'Jobs'), name, state), table];
}
