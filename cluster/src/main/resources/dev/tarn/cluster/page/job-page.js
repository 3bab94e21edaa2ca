// A job on the service, as it goes on.

import {actionButton} from './action.js';
import {html, problem, show} from './dom.js';
import {copyOf, openDraft} from './drafts.js';
import {jobView} from './job-view.js';
import {follow, serviceOf} from './jobs.js';

export function jobPage(id, signal) {
  const service = serviceOf(id);
  const element = html('div');
  const cancel = actionButton('Cancel', service.cancel);
  const save = actionButton('Save as a file', () => service.download('Profile'));
  let view;
  follow(id, signal, snapshot => {
    if (!view) {
      const copy = actionButton('Edit a copy', async () => openDraft(copyOf(snapshot.job)));
      view = jobView(snapshot.job, service, html('span', {class: 'row'}, copy, cancel, save));
      show(element, view);
    }
    cancel.hidden = snapshot.hasEnded;
    save.hidden = !snapshot.hasEnded;
    view.update(snapshot);
  }, reason => show(element, problem(reason)));
  return element;
}
