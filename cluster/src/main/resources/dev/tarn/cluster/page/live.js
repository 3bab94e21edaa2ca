// Picks the view from the address.

import {adoptToken, callJson, storedToken} from './api.js';
import {show} from './dom.js';
import {allDrafts, newId} from './drafts.js';
import {fileBrowser} from './file-browser.js';
import {jobPage} from './job-page.js';
import {listPage} from './list.js';
import {poll} from './poll.js';
import {region} from './region.js';
import {signInPage} from './sign-in.js';
import {reportTrouble} from './trouble.js';
import {count} from './units.js';
import {workbench} from './workbench.js';

const POOL_PATIENCE_MILLIS = 10_000;

const main = document.querySelector('main');
const browser = fileBrowser();
const load = region(pool => pool && `${pool.ausInUse} of ${count(pool.aus, 'AU')} in use, ${count(pool.jobsQueued, 'job')} queued`);
let leaving = new AbortController();

function leaveView() {
  leaving.abort();
  leaving = new AbortController();
  return leaving.signal;
}

function askForToken(reason) {
  leaveView();
  load.update();
  show(main, signInPage(reason, route));
}

async function showLoad() {
  try {
    load.update(await callJson('Pool', {signal: AbortSignal.timeout(POOL_PATIENCE_MILLIS)}));
  } catch (failure) {
    load.update();
    throw failure;
  }
}

function viewOf(signal) {
  const [, kind, id, query] = location.hash.match(/^#\/(\w*)\/?([-\w]*)\??(.*)/) ?? [];
  if (kind === 'new' || kind === 'editor') {
    history.replaceState(null, '', `#/drafts/${kind === 'editor' && allDrafts()[0]?.id || newId()}`);
    return viewOf(signal);
  }
  return kind === 'jobs' && id ? jobPage(id, signal)
    : kind === 'drafts' && id ? workbench(id, browser, signal)
    : listPage(new URLSearchParams(query), signal);
}

/** The token comes after the #, which is never sent, and it is not left in the address bar. Returns why it was not taken. */
async function adoptLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  history.replaceState(null, '', '#/');
  return adoptToken(token).catch(failure => `The link's token was not taken. ${failure.message}`);
}

async function route() {
  const refusal = location.hash.startsWith('#token=') && await adoptLink();
  reportTrouble(route, storedToken() && refusal);
  if (!storedToken()) {
    askForToken(refusal);
    return;
  }
  const signal = leaveView();
  show(main, viewOf(signal));
  scrollTo(0, 0);
  poll(signal, showLoad);
}

document.getElementById('pool').append(load);
addEventListener('unauthorized', () => document.getElementById('token') || askForToken('The service no longer takes the token that this browser has.'));
addEventListener('hashchange', route);
route();
