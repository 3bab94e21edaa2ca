// Keeps a view up to date.

import {reportTrouble} from './trouble.js';

const FIRST_PAUSE_MILLIS = 100;
const PAUSE_MILLIS = 700;

/** Calls `refresh` until it returns true or the signal aborts. It outlasts a restart of the service. */
export async function poll(signal, refresh) {
  signal.addEventListener('abort', () => reportTrouble(refresh));
  // The first pauses are short, since many jobs are.
  for (let pause = FIRST_PAUSE_MILLIS; !signal.aborted; pause = Math.min(PAUSE_MILLIS, 1.5 * pause)) {
    try {
      const finished = !document.hidden && await refresh();
      reportTrouble(refresh);
      if (finished) {
        return;
      }
    } catch (failure) {
      reportTrouble(refresh, !signal.aborted && failure.message);
    }
    await new Promise(resume => setTimeout(resume, pause));
  }
}
