// Turns a draft into a job.

import {call, postJson, Refusal} from './api.js';
import {LANGUAGES} from './languages.js';
import {declaredIn, valueIn} from './parameters.js';

export async function requestOf(draft) {
  const values = (await declaredIn(draft)).map(({name}) => [name, valueIn(draft, name)]);
  const hidden = values.find(([, value]) => value === null);
  if (hidden) {
    throw new Error(`${LANGUAGES[draft.type].sign}${hidden[0]} was a secret, which is not kept. Enter it again.`);
  }
  return {
    name: draft.name,
    type: draft.type,
    submitter: 'page',
    degreeOfParallelism: draft.au,
    priority: draft.priority,
    maxCost: draft.maxCost,
    parameters: Object.fromEntries(values),
    properties: {script: draft.script, codeBehind: draft.type === 'USql' && draft.java?.trim() ? draft.java : undefined}};
}

export async function compile(request) {
  const built = await postJson('BuildJob', request);
  return {
    name: built.name,
    succeeded: built.result === 'Succeeded',
    plan: built.plan,
    diagnostics: built.properties.diagnostics.map(found => ({
      isError: found.severity === 'Error', message: found.message, fix: found.resolution,
      file: found.filePath, line: found.lineNumber, column: found.columnNumber}))};
}

/** The service runs one job for an id, however often it is sent. */
export const submit = (id, body) => call(`Jobs/${id}`, {method: 'PUT', body}).catch(failure => {
  throw failure instanceof Refusal ? failure : new Error(`${failure.message} The job may have started. Submit again: it will not run twice.`);
});
