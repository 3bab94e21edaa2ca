// The first rows of a job's results, of its outputs and of its rejected rows.

const MOST_FILES_TO_CHOOSE = 1000;

function previewTable({columns, rows, error}) {
  if (error) {
    return note(error);
  }
  return html('table', {class: 'preview'},
    html('thead', {}, html('tr', {}, columns.map(name => html('th', {}, name)))),
    html('tbody', {}, rows.map(row => html('tr', {}, row.map(cell => html('td', {}, cell))))));
}

/** `files.preview(path)` promises rows. `files.download(path)` is there only if the files can be reached. */
function fileView({path, rows, bytes: size, files: paths = [path]}, files) {
  const preview = html('div', {class: 'scrolls'});
  let chosen = paths[0];
  const load = () => files.preview(chosen).catch(failure => ({error: failure.message})).then(rows => show(preview, previewTable(rows)));
  const choose = event => {
    chosen = event.target.value;
    load();
  };
  if (chosen && rows > 0) {
    load();
  }
  const amounts = [count(rows, 'row'), size !== undefined && bytes(size), paths.length > 1 && count(paths.length, 'file')];
  return html('div', {class: 'file'},
    html('div', {class: 'row'},
      html('code', {}, path),
      html('span', {class: 'faint grows'}, amounts.filter(Boolean).join(', ')),
      files.download && paths.length > 1 && html('select', {onchange: choose, 'aria-label': 'File'},
        paths.slice(0, MOST_FILES_TO_CHOOSE).map(each => html('option', {value: each}, each.slice(path.lastIndexOf('/', path.indexOf('{')) + 1)))),
      files.download && chosen && html('button', {onclick: () => files.download(chosen)}, 'Download')),
    preview);
}

/** `files.results` is there only if the rows of the job's queries can be reached. */
function resultView({rows, bytes: size}, query, results) {
  const preview = html('div', {class: 'scrolls'});
  results?.preview(query).catch(failure => ({error: failure.message})).then(first => show(preview, previewTable(first)));
  return html('div', {class: 'file'},
    html('div', {class: 'row'},
      `Query ${query}`,
      html('span', {class: 'faint grows'}, `${count(rows, 'row')}, ${bytes(size)}`),
      results && html('button', {onclick: () => results.download(query)}, 'Download')),
    preview);
}

function filesView(results, outputs, rejects, files) {
  const rejected = rejects.filter(file => file.rows > 0);
  return [
    results.length > 0 && section('Results', html('div', {id: 'results'}, results.map((result, index) => resultView(result, index + 1, files.results)))),
    rejected.length > 0 && section('Rejected rows', html('div', {id: 'rejects'}, rejected.map(file => fileView(file, files)))),
    outputs.length > 0 && section('Outputs', html('div', {id: 'outputs'}, outputs.map(file => fileView(file, files))))];
}
