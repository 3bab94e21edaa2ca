// Asks for the token.

import {adoptToken} from './api.js';
import {html, note, problem, section, show} from './dom.js';

export function signInPage(reason, onSuccess) {
  document.title = 'Tarn';
  const token = html('input', {id: 'token', type: 'password', required: true, autocomplete: 'current-password', 'aria-label': 'Token'});
  const outcome = html('p', {}, reason && problem(reason));
  const enter = event => {
    event.preventDefault();
    adoptToken(token.value.trim()).then(onSuccess, failure => show(outcome, problem(failure.message)));
  };
  return section('The service needs its token',
    note('Open the link that tarn serve printed, or enter the value of TARN_TOKEN.'),
    html('form', {class: 'row', onsubmit: enter}, token, html('button', {class: 'main'}, 'Enter')),
    outcome);
}
