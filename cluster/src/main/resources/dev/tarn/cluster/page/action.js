// Buttons whose work can fail.

import {button, html, problem, show} from './dom.js';

/** Says beside the button why its action failed. */
export function actionButton(title, action) {
  const outcome = html('span');
  const control = button(title, async () => {
    show(outcome);
    control.disabled = true;
    await action().catch(failure => show(outcome, problem(failure.message)));
    control.disabled = false;
  });
  return html('span', {class: 'action'}, outcome, control);
}
