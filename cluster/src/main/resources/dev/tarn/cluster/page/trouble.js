// The banner for what goes wrong in the background.

import {html} from './dom.js';
import {region} from './region.js';

const messages = new Map();
const banner = region(texts => texts.map(text => html('p', {}, text)));
document.getElementById('trouble').append(banner);

/** Shows the message of one source, or with none, takes that back. */
export function reportTrouble(source, message) {
  if (message) {
    messages.set(source, message);
  } else {
    messages.delete(source);
  }
  banner.update([...new Set(messages.values())]);
}
