// A new job. Its draft outlasts a look at another job, and a reload.

// By a job's type. `tokens` matches comments and strings too, so that what they hold is not taken for a parameter.
const LANGUAGES = {
  Sql: {
    title: 'SQL',
    sign: '$',
    unset: 'needed',
    tokens: /--.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"|`[^`]*`|\$\$[^]*?\$\$|(?<![\p{L}\p{N}_])\$([\p{L}\p{N}_]+)/gu,
    example: `SELECT 'Hello, ' || name AS text FROM (VALUES ('Ada'), ('Grace')) AS people(name);\n`},
  USql: {
    title: 'U-SQL',
    sign: '@',
    unset: 'as in the script',
    tokens: /\/\/.*|\/\*[^]*?\*\/|@"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|DECLARE\s+EXTERNAL\s+@([\p{L}\p{N}_]+)/gu,
    example: `DECLARE EXTERNAL @greeting = "Hello";
@rows = SELECT @greeting + ", " + name AS text FROM (VALUES ("Ada"), ("Grace")) AS people(name);
OUTPUT @rows TO "/output/hello.csv" USING Outputters.Csv(outputHeader:true);
`}};

function keepDraft(request) {
  sessionStorage.setItem('draft', JSON.stringify(request));
}

const field = (title, input) => html('label', {}, title, input);
const parametersIn = (script, type) => [...new Set([...script.matchAll(LANGUAGES[type].tokens)].map(match => match[1]).filter(Boolean))];

function editorPage() {
  document.title = 'New job · Tarn';
  const draft = JSON.parse(sessionStorage.getItem('draft')) ?? {name: 'hello', type: 'Sql', properties: {script: LANGUAGES.Sql.example}};
  const values = new Map(Object.entries(draft.parameters ?? {}));
  const script = html('textarea', {id: 'script', wrap: 'off', spellcheck: 'false', 'aria-label': 'Script', oninput: scriptChanged},
    draft.properties.script);
  const name = html('input', {id: 'name', required: true, value: draft.name});
  const language = html('select', {id: 'language', oninput: languageChanged},
    Object.entries(LANGUAGES).map(([type, {title}]) => html('option', {value: type, selected: type === (draft.type ?? 'USql')}, title)));
  const au = html('input', {id: 'au', type: 'number', min: 1, required: true, value: draft.degreeOfParallelism ?? 1});
  const priority = html('input', {id: 'priority', type: 'number', min: 1, required: true, value: draft.priority ?? 1000});
  const maxCost = html('input', {id: 'max-cost', type: 'number', min: 0, step: 'any', placeholder: 'none', value: draft.maxCost});
  const source = sourceView(script);
  const findings = html('div', {id: 'findings'});
  const parameters = region((names, type) => html('div', {class: 'row'}, names.map(each => field(LANGUAGES[type].sign + each, html('input', {
    name: each,
    placeholder: LANGUAGES[type].unset,
    value: values.get(each),
    oninput: event => values.set(each, event.target.value)})))));

  const request = () => ({
    name: name.value,
    type: language.value,
    submitter: 'page',
    degreeOfParallelism: au.valueAsNumber,
    priority: priority.valueAsNumber,
    maxCost: maxCost.valueAsNumber,
    parameters: Object.fromEntries(parametersIn(script.value, language.value).map(each => [each, values.get(each)]).filter(([, value]) => value)),
    properties: {script: script.value, codeBehind: language.value === 'USql' ? draft.properties.codeBehind : undefined}});

  /** An example gives way to the other language's, but what someone wrote stays. */
  function languageChanged() {
    if (Object.values(LANGUAGES).some(({example}) => example === script.value)) {
      script.value = LANGUAGES[language.value].example;
    }
    scriptChanged();
  }

  function scriptChanged() {
    source.showText(script.value);
    source.mark([]);
    parameters.update(parametersIn(script.value, language.value), language.value);
  }

  /** Returns whether the script compiles. */
  async function check() {
    const built = await postJson('BuildJob', request());
    const diagnostics = built.properties.diagnostics.map(found => ({
      isError: found.severity === 'Error', message: found.message, fix: found.resolution, file: found.filePath, line: found.lineNumber}));
    source.mark(diagnostics, built.name);
    source.querySelector('.mark.error')?.scrollIntoView({block: 'nearest'});
    show(findings, diagnosticList(diagnostics, built.name),
      built.plan && [note('No errors. These are the stages:'), html('pre', {class: 'scrolls'}, built.plan.trimEnd())]);
    return built.result === 'Succeeded';
  }

  async function send(event) {
    event.preventDefault();
    const buttons = event.target.querySelectorAll('button');
    buttons.forEach(button => button.disabled = true);
    try {
      reportTrouble();
      if (await check() && event.submitter.id === 'submit') {
        location.hash = `#/jobs/${(await postJson('Jobs', request())).jobId}`;
      }
    } catch (failure) {
      reportTrouble(failure);
    }
    buttons.forEach(button => button.disabled = false);
  }

  scriptChanged();
  // Enter in a field presses the first button, which must not be the one that costs money.
  return html('form', {onsubmit: send, oninput: () => keepDraft(request())},
    html('div', {class: 'row'}, html('h1', {class: 'grows'}, 'New job'),
      html('button', {id: 'check'}, 'Check'), html('button', {id: 'submit', class: 'main'}, 'Submit')),
    html('section', {},
      html('div', {class: 'row'}, field('Name', name), field('Language', language), field('AUs', au), field('Priority', priority),
        field('Cost limit', maxCost), parameters)),
    html('section', {}, source, findings));
}
