// The view of one job, which the service's page and a saved profile share.

const figure = (label, value, detail) => html('div', {}, html('dt', {}, label), html('dd', {}, value, html('small', {}, detail)));

function totals(report) {
  const idleShare = Math.round(100 * Math.max(0, 1 - report.auSecondsUsed / report.auSecondsBilled));
  const read = report.result === 'None'
    ? figure('Read', bytes(report.bytesRead), 'by finished stages')
    : figure('Read', bytes(report.bytesRead), `${count(report.rowsRead, 'row')}, ${count(report.filesRead, 'file')}`);
  return html('section', {}, html('dl', {id: 'totals'},
    figure('Time', duration(report.seconds), `on ${count(report.au, 'AU')}`),
    figure('Cost', money(report.cost, report.currency), `with a fee of ${money(report.pricePerJob, report.currency)}`),
    figure('Idle AUs', money(report.idleCost, report.currency), `${idleShare}% of the AU time`),
    read,
    figure('Written', bytes(report.bytesWritten), count(report.rowsWritten, 'row')),
    figure('Spilled', bytes(report.bytesSpilled), 'to disk'),
    figure('Bad rows', whole(report.rowsRejected), `${count(report.valuesNulled, 'value')} nulled`),
    report.rowsIgnored > 0 && figure('Ignored rows', whole(report.rowsIgnored), 'fit no partition')));
}

function adviceView(report) {
  if (!report.advice) {
    return note(report.result === 'None' ? 'Advice follows when the job has succeeded.' : 'Only a job that succeeded gets advice.');
  }
  const choice = (label, {au, seconds, cost}) => figure(label, count(au, 'AU'), `${duration(seconds)}, ${money(cost, report.currency)}`);
  const {cheapest, balanced, fastest} = report.advice;
  return [adviceCurve(report), html('dl', {id: 'advice'}, choice('Cheapest', cheapest), choice('Balanced', balanced), choice('Fastest', fastest))];
}

function usageView(report) {
  const digits = report.auSecondsBilled < 10 ? 2 : 1;
  const amount = seconds => seconds.toLocaleString('en-US', {minimumFractionDigits: digits, maximumFractionDigits: digits});
  return [timeline(report), html('dl', {},
    figure('Paid for', amount(report.auSecondsBilled), 'AU-seconds'),
    figure('Used', amount(report.auSecondsUsed), 'AU-seconds'),
    figure('Idle', amount(Math.max(0, report.auSecondsBilled - report.auSecondsUsed)), 'AU-seconds'))];
}

function runView(report) {
  return report.stages.length > 0 && [
    totals(report),
    html('div', {class: 'beside'},
      section('Stages', stageGraph(report)),
      html('div', {class: 'pair'}, section('AUs used and paid for', usageView(report)), section('On other numbers of AUs', adviceView(report))))];
}

/** `actions(state)` gives the buttons. The element's `update` takes each newer state of the job. */
function jobView({name, script}, files, actions = () => []) {
  document.title = `${name} · Tarn`;
  const source = sourceView();
  source.showText(script.trimEnd());
  const heading = region((state, about) => [
    html('div', {class: 'row'}, html('h1', {}, name), badge(state), html('span', {class: 'grows'}),
      html('span', {class: 'row'}, actions(state))),
    about && html('div', {class: 'faint'}, about)]);
  const notices = region((waitingFor, diagnostics) => {
    source.mark(diagnostics, name);
    return [
      waitingFor && section('Waiting', html('p', {id: 'waiting'}, waitingFor)),
      diagnostics.length > 0 && section(diagnostics[0].isError ? 'Errors' : 'Warnings', diagnosticList(diagnostics, name))];
  });
  const run = region(runView);
  const published = region((results, outputs, rejects) => filesView(results, outputs, rejects, files));
  const stages = region(plan => plan && html('section', {},
    html('details', {}, html('summary', {}, 'Plan'), html('pre', {class: 'scrolls'}, plan.trimEnd()))));
  const element = html('div', {}, heading, notices, run, published, section('Script', source), stages);
  element.update = ({state, about, waitingFor, report, plan}) => {
    heading.update(state, about);
    notices.update(waitingFor, [...report.errors.map(error => ({...error, isError: true})), ...report.warnings]);
    run.update(report);
    published.update(report.results, report.outputs, report.rejects);
    stages.update(plan);
  };
  return element;
}
