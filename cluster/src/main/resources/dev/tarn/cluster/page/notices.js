// What happened to a job that its figures do not tell.

import {diagnosticList, diagnosticsOf} from './diagnostics.js';
import {html} from './dom.js';
import {count} from './units.js';

function publication({result, outputs, rejects}) {
  if (result === 'None' || result === 'Succeeded') {
    return false;
  }
  if (outputs.length > 0) {
    return 'It had committed, so its outputs are published, or will be by a later job.';
  }
  return rejects.length > 0 ? 'Nothing was published but its rejected rows.' : 'Nothing was published. Files and tables are as they were.';
}

function history({stateAuditRecords: events = [], grantedAu, degreeOfParallelism}) {
  const restarts = events.filter(event => event.newState === 'Queued').length - 1;
  const again = grantedAu ? 'It ran again from the start' : 'It went back to the queue';
  return [
    restarts > 0 && `The service stopped ${restarts > 1 ? `${restarts} times ` : ''}while this job ran. ${again}, and pays only for its last run.`,
    grantedAu < degreeOfParallelism && `It asked for ${count(degreeOfParallelism, 'AU')} and got ${grantedAu}, which was all that the service had.`,
    events.find(event => event.newState === 'Ended')?.details];
}

/** `sources` are as `diagnosticList` takes them. */
export function notices({job, waitingFor, report}, sources) {
  const sentences = [waitingFor, publication(report), ...history(job)].filter(Boolean);
  return [
    html('div', {}, sentences.map(text => html('p', {class: 'notice'}, text))),
    html('div', {}, diagnosticList(diagnosticsOf(report), sources))];
}
