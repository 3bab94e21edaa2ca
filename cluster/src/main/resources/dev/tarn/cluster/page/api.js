// Calls to the service. Paths are relative, so that it may stand behind a proxy.

import {refusalInOwnWords} from './words.js';

/** The service itself has said no. After any other error, it may or may not have done what was asked. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.isUnauthorized = status === 401;
    this.isNotFound = status === 404;
  }
}

export const storedToken = () => localStorage.getItem('token');

async function send(path, token, options) {
  const response = await fetch(path, {...options, headers: {Authorization: `Bearer ${token}`}}).catch(() => {
    throw new Error('The service does not answer.');
  });
  if (response.ok) {
    return response;
  }
  const message = (await response.json().catch(() => undefined))?.error?.message;
  throw message
    ? new Refusal(refusalInOwnWords(message), response.status)
    : new Error(`The service does not answer. A server before it said: HTTP ${response.status}.`);
}

/** If the token is refused, the window gets the event `unauthorized`. */
export const call = (path, options) => send(path, storedToken(), options).catch(failure => {
  if (failure.isUnauthorized) {
    dispatchEvent(new Event('unauthorized'));
  }
  throw failure;
});

export const callJson = async (path, options) => (await call(path, options)).json().catch(() => {
  throw new Error('The answer was cut short, or is not from the service.');
});

export const postJson = (path, body) => callJson(path, {method: 'POST', body: JSON.stringify(body)});
export const withQuery = (path, query) => `${path}?${new URLSearchParams(query)}`;

/** All tabs share the token, so one is kept only once the service has taken it. */
export async function adoptToken(token) {
  const wrong = new Error('That token is wrong.');
  if (!/^[!-~]+$/.test(token)) {
    throw wrong;
  }
  await send('Pool', token).catch(failure => {
    throw failure.isUnauthorized ? wrong : failure;
  });
  localStorage.setItem('token', token);
}
