// Errors and warnings, whose places lead to the script.

import {button, classes, html} from './dom.js';
import {fixInOwnWords} from './words.js';

export const diagnosticsOf = report => [...report.errors.map(error => ({...error, isError: true})), ...report.warnings];

/** `sources` maps the names of the files that are on the page to their titles and to `goTo(line, column)`. */
export function diagnosticList(diagnostics, sources) {
  const place = ({file, line, column}) => sources.has(file)
    ? button(`${sources.get(file).title} ${line}`, () => sources.get(file).goTo(line, column), {class: 'link'})
    : html('strong', {}, `${file}, line ${line}`);
  return diagnostics.map(found => html('div', {class: classes({diagnostic: true, error: found.isError})},
    found.line > 0 && [place(found), ': '],
    found.message,
    found.excerpt && html('pre', {}, found.excerpt),
    html('div', {class: 'faint'}, fixInOwnWords(found.fix))));
}
