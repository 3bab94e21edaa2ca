// A script with line numbers, and its errors and warnings marked at their lines.

const LINE_PIXELS = 20;
const lineCount = text => text.split(/\r\n|\r|\n/).length;

/** With an editor, which is a textarea, that lies over the text and takes its size. */
function sourceView(editor) {
  const gutter = html('pre', {class: 'gutter', 'aria-hidden': true});
  const text = html('pre');
  const marks = html('div');
  const element = html('div', {class: editor ? 'source editable' : 'source'}, gutter, html('div', {class: 'sheet'}, marks, text, editor));
  element.showText = script => {
    show(gutter, Array.from({length: lineCount(script)}, (_, line) => line + 1).join('\n'));
    show(text, `${script}\n`);
  };
  element.mark = (diagnostics, file) => show(marks, diagnostics.filter(found => found.file === file).map(found => {
    const mark = html('div', {class: found.isError ? 'mark error' : 'mark', 'data-line': found.line});
    mark.style.top = `${(found.line - 1) * LINE_PIXELS}px`;
    return mark;
  }));
  return element;
}

function diagnosticList(diagnostics, ownFile) {
  return diagnostics.map(found => {
    const place = found.line ? `${found.file === ownFile ? 'Line' : `${found.file}, line`} ${found.line}: ` : '';
    return html('div', {class: found.isError ? 'diagnostic error' : 'diagnostic'},
      html('strong', {}, place), found.message,
      found.excerpt && html('pre', {}, found.excerpt),
      html('div', {class: 'faint'}, found.fix));
  });
}
