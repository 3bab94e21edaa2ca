// The job that a draft last became, below the editor.

import {actionButton} from './action.js';
import {badge, html, note, show} from './dom.js';
import {follow, serviceOf} from './jobs.js';
import {notices} from './notices.js';
import {published} from './published.js';
import {region} from './region.js';
import {stagesOf} from './stages.js';
import {duration, money} from './units.js';

function summary({state, job, report, details, hasEnded}) {
  const stages = stagesOf(report, details.stages);
  const done = stages.reduce((sum, stage) => sum + (stage.state === 'done' ? 1 : stage.share), 0);
  return [
    badge(state),
    html('span', {class: 'faint'}, report.seconds > 0 && `${duration(report.seconds)}, ${money(report.cost, report.currency)}`),
    html('a', {href: `#/jobs/${job.jobId}`}, 'Stages and cost'),
    !hasEnded && html('progress', {value: done, max: stages.length || 1})];
}

/** `sourcesOf(name)` gives what `diagnosticList` takes, for a job of that name. `onEnd` gets the job's report. */
export function runPanel(id, sourcesOf, onEnd, signal) {
  const service = serviceOf(id);
  const heading = region(summary, {class: 'row grows'});
  const cancel = actionButton('Cancel', service.cancel);
  const messages = region(snapshot => notices(snapshot, sourcesOf(snapshot.job.name)));
  const rows = html('div');
  const element = html('div', {id: 'run', hidden: true}, html('section', {}, html('div', {class: 'row'}, heading, cancel), messages), rows);
  follow(id, signal, snapshot => {
    element.hidden = false;
    cancel.hidden = snapshot.hasEnded;
    heading.update(snapshot);
    messages.update(snapshot);
    if (snapshot.hasEnded) {
      show(rows, published(snapshot, service));
      onEnd(snapshot.report);
    }
  }, () => {
    element.hidden = false;
    show(element, note('The job that this draft became is no longer in the history.'));
  });
  return element;
}
