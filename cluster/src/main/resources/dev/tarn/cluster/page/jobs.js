// What the service knows of one job.

import {call, callJson, withQuery} from './api.js';
import {html} from './dom.js';
import {poll} from './poll.js';

export const stateOf = job => job.state === 'Ended' ? job.result : job.state;

export const serviceOf = id => ({
  rows: (part, query) => callJson(withQuery(`Jobs/${id}/${part}`, query)),
  cancel: () => call(`Jobs/${id}/CancelJob`, {method: 'POST'}),

  /** The browser streams the file to disk. It cannot send the token, so the service gives it a link. */
  async download(part, query) {
    const {link} = await callJson(withQuery(`Jobs/${id}/${part}`, {...query, link: true}));
    html('a', {href: link, download: ''}).click();
  }});

/** Gives `update` a snapshot of the job, again and again until it has ended. If the service has no such job, `onMissing` is told why. */
export function follow(id, signal, update, onMissing) {
  const path = `Jobs/${id}`;
  let last;

  async function refresh() {
    // A failed call may mean a restart, after which all is asked anew.
    const before = last;
    last = undefined;
    // In this order, a job that is shown to have ended has its whole report and all its details.
    const status = await callJson(`${path}/Status`);
    const report = await callJson(`${path}/Report`);
    const [details, job, plan] = await Promise.all([
      callJson(`${path}/Details`),
      before?.state === stateOf(status) && before.report.seconds <= report.seconds ? before.job : callJson(path),
      before?.plan || call(`${path}/Plan`).then(response => response.text())]);
    last = {state: stateOf(status), waitingFor: status.waitingFor, hasEnded: status.state === 'Ended', job, report, details, plan};
    if (!signal.aborted) {
      update(last);
    }
    return last.hasEnded;
  }

  poll(signal, () => refresh().catch(failure => {
    if (!failure.isNotFound) {
      throw failure;
    }
    onMissing(failure.message);
    return true;
  }));
}
