// The editor's page: a draft, what checking it found, and the job that it became.

import {diagnosticList} from './diagnostics.js';
import {html, note, problem, show} from './dom.js';
import {draftForm} from './draft-form.js';
import {draftList} from './draft-list.js';
import {digestOf, findDraft, keepDraft, newDraft, newId, storageKeyOf} from './drafts.js';
import {region} from './region.js';
import {runPanel} from './run-panel.js';
import {compile, requestOf, submit} from './submission.js';
import {reportTrouble} from './trouble.js';

/** Tells whether a check or a job is still that of the draft. */
const versionOf = ({script, java, type, parameters}) => digestOf(JSON.stringify([script, java, type, [...parameters].sort()]));

function findingsView({error, built, isCurrent, sources}) {
  return [
    error && problem(error),
    built && diagnosticList(built.diagnostics, sources),
    built?.diagnostics.length > 0 && !isCurrent && note('The script has changed since this check.'),
    built?.succeeded && isCurrent && [note('No errors. These are the stages:'), html('pre', {class: 'scrolls'}, built.plan.trimEnd())]];
}

export function workbench(id, browser, signal) {
  document.title = 'Editor · Tarn';
  // A draft is never changed, only replaced, so what is being submitted stays as it was at the click.
  let draft = findDraft(id) ?? newDraft({id});
  let found = {};
  let following = new AbortController();
  let shownJobId;
  const submitButton = html('button', {id: 'submit', class: 'main', title: 'Ctrl+Enter'}, 'Submit');
  const checkButton = html('button', {id: 'check'}, 'Check');
  const form = draftForm(change, () => submitButton.click(), signal);
  const drafts = draftList(id);
  const findings = region(findingsView, {id: 'findings'});
  const run = html('div');
  const outdated = html('p', {class: 'notice'});

  function change(fields) {
    // A submission may end after this view has, and after further changes in another.
    draft = {...signal.aborted && findDraft(id) || draft, ...fields};
    try {
      keepDraft(draft);
      reportTrouble(keepDraft);
    } catch (failure) {
      reportTrouble(keepDraft, failure.message);
    }
    draw();
  }

  function draw() {
    if (signal.aborted) {
      // Browsers tell only other tabs, but this one may have opened the draft again.
      dispatchEvent(new StorageEvent('storage', {key: storageKeyOf(id)}));
      return;
    }
    if (draft.jobId !== shownJobId) {
      showRun();
    }
    form.update(draft);
    drafts.update();
    const isCurrent = found.built && found.version === versionOf(draft);
    const sources = form.sourcesOf(found.built?.name ?? draft.name);
    sources.forEach((source, file) => source.mark(isCurrent ? found.built.diagnostics.filter(each => each.file === file) : []));
    show(outdated, draft.jobId && draft.jobVersion !== versionOf(draft) && 'The job below ran an earlier version of this draft.');
    findings.update({...found, isCurrent, sources});
  }

  function tell(news) {
    found = news;
    draw();
    findings.scrollIntoView({block: 'nearest'});
    findings.firstChild?.scrollIntoView({block: 'nearest'});
  }

  function showRun() {
    shownJobId = draft.jobId;
    following.abort();
    following = new AbortController();
    show(run, draft.jobId && runPanel(draft.jobId, form.sourcesOf, browser.catchUp, AbortSignal.any([signal, following.signal])));
  }

  async function act(clicked, submits) {
    const request = await requestOf(clicked);
    const body = JSON.stringify(request);
    // Until its answer has come, a submission keeps its id. It is not checked again, as its job may have changed the catalog.
    let pending = submits && clicked.pending?.digest === digestOf(body) && clicked.pending;
    if (!pending) {
      const built = await compile(request);
      if (!submits || !built.succeeded) {
        return {version: versionOf(clicked), built};
      }
      pending = {id: newId(), digest: digestOf(body)};
      change({pending});
    }
    await submit(pending.id, body);
    change({pending: undefined, jobId: pending.id, jobVersion: versionOf(clicked)});
    return {};
  }

  async function send(event) {
    event.preventDefault();
    const enable = isEnabled => [checkButton, submitButton].forEach(button => button.disabled = !isEnabled);
    enable(false);
    tell(await act(draft, event.submitter === submitButton).catch(failure => ({error: failure.message})));
    enable(true);
  }

  addEventListener('storage', event => {
    draft = event.key === storageKeyOf(id) && findDraft(id) || draft;
    draw();
  }, {signal});
  draw();
  browser.refresh();
  // Enter in a field presses the first button, which must not be the one that costs money.
  return html('div', {class: 'workbench'},
    html('div', {},
      html('section', {}, html('form', {onsubmit: send},
        html('div', {class: 'row settings'}, form.settings, html('span', {class: 'row buttons'}, checkButton, submitButton)),
        form.script, findings, form.extras)),
      outdated, run, browser.file),
    html('aside', {}, browser.folders, drafts));
}
