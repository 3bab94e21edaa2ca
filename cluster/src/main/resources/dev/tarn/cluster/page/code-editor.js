// Ace, as the page uses it.

import {html} from './dom.js';
import {UsqlMode} from './usql-mode.js';

const {Range} = ace.require('ace/range');
const MODES = {Sql: () => 'ace/mode/sql', USql: () => new UsqlMode(), Java: () => 'ace/mode/java'};

/** `onChange(text)` is told of the user's changes only. The editor lasts until the signal aborts. */
export function codeEditor({id, label, onChange, onRun, signal}) {
  const element = html('div', {id, class: 'code'});
  const editor = ace.edit(element, {
    useWorker: false, showPrintMargin: false, showFoldWidgets: false, displayIndentGuides: false, enableKeyboardAccessibility: true,
    wrap: true, minLines: 10, maxLines: 22, fontSize: 13});
  const {session} = editor;
  let markers = [], language, isLoading;
  editor.textInput.getElement().setAttribute('aria-label', label);
  editor.renderer.setScrollMargin(6, 6);
  editor.commands.addCommand({name: 'run', bindKey: {win: 'Ctrl-Enter', mac: 'Command-Enter'}, exec: onRun});
  session.on('change', () => isLoading || onChange(editor.getValue()));
  signal.addEventListener('abort', () => editor.destroy());

  return {
    element,

    load(text, type) {
      if (type !== language) {
        language = type;
        session.setMode(MODES[type]());
      }
      if (text !== editor.getValue()) {
        isLoading = true;
        session.setValue(text);
        isLoading = false;
      }
    },

    mark(diagnostics) {
      const kindOf = found => found.isError ? 'error' : 'warning';
      markers.forEach(marker => session.removeMarker(marker));
      markers = diagnostics.map(found => session.addMarker(new Range(found.line - 1, 0, found.line - 1, Infinity), `mark ${kindOf(found)}`, 'fullLine'));
      session.setAnnotations(diagnostics.map(found => ({row: found.line - 1, text: found.message, type: kindOf(found)})));
      diagnostics.filter(found => found.isError).slice(0, 1).forEach(found => editor.scrollToLine(found.line - 1, true));
    },

    goTo(line, column = 1) {
      editor.gotoLine(line, column - 1);
      editor.focus();
      element.scrollIntoView({block: 'nearest'});
    }};
}
