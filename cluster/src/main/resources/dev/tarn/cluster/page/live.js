// Picks the view from the address, and keeps a job's view up to date.

const main = document.querySelector('main');
let leaving = new AbortController();

function leaveView() {
  leaving.abort();
  leaving = new AbortController();
  return leaving.signal;
}

function askForToken() {
  leaveView();
  const token = html('input', {id: 'token', type: 'password', required: true, pattern: '\\s*[!-~]+\\s*', autocomplete: 'current-password'});
  const enter = event => {
    event.preventDefault();
    localStorage.setItem('token', token.value.trim());
    route();
  };
  show(main, section('The service needs its token',
    note('Open the link that tarn serve printed, or enter the value of TARN_TOKEN.'),
    html('form', {class: 'row', onsubmit: enter}, token, html('button', {class: 'main'}, 'Enter'))));
}

function jobActions(job) {
  const path = `Jobs/${job.jobId}`;
  const button = (title, action) => html('button', {onclick: () => action().catch(reportTrouble)}, title);
  return state => [
    button('Edit a copy', async () => {
      keepDraft({...job, properties: {script: job.properties.script, codeBehind: job.properties.codeBehind}});
      location.hash = '#/new';
    }),
    ['Queued', 'Running'].includes(state)
      ? button('Cancel', () => call(`${path}/CancelJob`, {method: 'POST'}))
      : button('Save as a file', () => save(`${path}/Profile`, `${job.jobId}.html`))];
}

function jobPage(id, signal) {
  const path = `Jobs/${id}`;
  const files = {
    preview: file => getJson(`${path}/Preview?path=${encodeURIComponent(file)}`),
    download: file => save(`${path}/Output?path=${encodeURIComponent(file)}`, file.split('/').at(-1)).catch(reportTrouble),
    results: {
      preview: query => getJson(`${path}/Result/Preview?query=${query}`),
      download: query => save(`${path}/Result?query=${query}`, `query-${query}.${job.resultFormat}`).catch(reportTrouble)}};
  const element = html('div');
  let job, view, plan;
  poll(signal, async () => {
    job ??= await getJson(path);
    // In this order, a job that is shown to have ended has its whole report.
    const status = await getJson(`${path}/Status`);
    const report = await getJson(`${path}/Report`);
    plan ||= await (await call(`${path}/Plan`)).text();
    if (!view) {
      view = jobView({name: job.name, script: job.properties.script}, files, jobActions(job));
      show(element, view);
    }
    const parameters = Object.entries(job.parameters ?? {}).map(([name, value]) => `${LANGUAGES[job.type].sign}${name} = ${value}`);
    const about = [`Submitted ${clock(job.submitTime)} by ${job.submitter}`, `priority ${job.priority}`, ...parameters, job.jobId];
    view.update({state: stateOf(status), about: about.join(' · '), waitingFor: status.waitingFor, report, plan});
    return status.state === 'Ended';
  });
  return element;
}

function route() {
  // The token comes after the #, which is never sent, and it is not left in the address bar.
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token) {
    localStorage.setItem('token', token);
    history.replaceState(null, '', '#/');
  }
  const signal = leaveView();
  const id = location.hash.match(/^#\/jobs\/([-\w]+)$/)?.[1];
  reportTrouble();
  show(main, id ? jobPage(id, signal) : location.hash === '#/new' ? editorPage() : listPage(signal));
  poll(signal, async () => {
    const pool = await getJson('Pool');
    show(document.getElementById('pool'), `${pool.ausInUse} of ${count(pool.aus, 'AU')} in use, ${count(pool.jobsQueued, 'job')} queued`);
  });
}

show(document.querySelector('nav'), html('a', {href: '#/'}, 'Jobs'), html('a', {href: '#/new'}, 'New job'));
addEventListener('hashchange', route);
route();
