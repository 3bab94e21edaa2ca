// MicrosoftClientTest runs this against a service that it has started. This release of the client speaks 2016-11-01.
const assert = require('node:assert/strict');
const {randomUUID} = require('node:crypto');
const {test} = require('node:test');
const {setTimeout: pause} = require('node:timers/promises');
const {DataLakeAnalyticsJobClient} = require('azure-arm-datalake-analytics');
const {TokenCredentials} = require('ms-rest');

const ACCOUNT = 'unused';
const SUM = `@rows = EXTRACT n int FROM "in.csv" USING Extractors.Csv();
OUTPUT (SELECT SUM(n) AS total FROM @rows) TO "sum.csv" USING Outputters.Csv();`;

function clientWith(token) {
  const client = new DataLakeAnalyticsJobClient(new TokenCredentials(token));
  client.baseUri = process.env.TARN_URL;
  return client.job;
}

const jobs = clientWith(process.env.TARN_TOKEN);
const body = (name, script) => ({name, type: 'USql', properties: {type: 'USql', script}});

async function until(read, holds) {
  for (let tries = 0; tries < 1000; tries++) {
    const value = await read();
    if (holds(value)) {
      return value;
    }
    await pause(50);
  }
  assert.fail('it never happened');
}

const ended = id => until(() => jobs.get(ACCOUNT, id), job => job.state === 'Ended');

test('a job runs, with the defaults and statistics of ADLA', async () => {
  const id = randomUUID();
  const created = await jobs.create(ACCOUNT, id, body('sum', SUM));
  assert.deepEqual([created.jobId, created.degreeOfParallelism, created.priority], [id, 1, 1000]);
  const job = await ended(id);
  assert.equal(job.result, 'Succeeded');
  assert.ok(job.submitTime <= job.startTime && job.startTime < job.endTime);
  assert.ok(job.properties.totalRunningTime.asMilliseconds() > 0);
  assert.equal(job.properties.script, SUM);
  assert.deepEqual((await jobs.create(ACCOUNT, id, body('sum', SUM))).endTime, job.endTime);
  const [stage] = (await jobs.getStatistics(ACCOUNT, id)).stages;
  assert.deepEqual([stage.dataRead, stage.succeededCount, stage.totalProgress], [6, 1, 100]);
});

test('a build and a failed job give their errors', async () => {
  const built = await jobs.build(ACCOUNT, body('wrong', SUM.replace('SUM(n)', 'SUM(m)')));
  assert.deepEqual([built.properties.diagnostics[0].severity, built.properties.diagnostics[0].lineNumber], ['Error', 2]);
  const id = randomUUID();
  await jobs.create(ACCOUNT, id, body('wrong', SUM.replace('SUM(n)', 'SUM(n / (n - n))')));
  assert.match((await ended(id)).errorMessage[0].errorId, /^E_RUNTIME_USER_/);
});

test('a running job is cancelled', async () => {
  const id = randomUUID();
  await jobs.create(ACCOUNT, id, {...body('runaway', process.env.RUNAWAY), degreeOfParallelism: 2, priority: 5});
  await until(() => jobs.getStatistics(ACCOUNT, id), statistics => statistics.stages[0]?.runningCount === 1);
  await jobs.cancel(ACCOUNT, id);
  assert.equal((await ended(id)).result, 'Cancelled');
});

test('jobs are listed in pages', async () => {
  const first = await jobs.list(ACCOUNT, {filter: "state eq 'Ended'", orderby: 'name desc', top: 2});
  const second = await jobs.listNext(first.nextLink);
  assert.deepEqual([...first, ...second].map(job => job.name), ['wrong', 'sum', 'runaway']);
});

test('refusals have the shape that the client reads', async () => {
  await assert.rejects(jobs.get(ACCOUNT, randomUUID()), {statusCode: 404, code: 'NotFound', message: /no job/});
  await assert.rejects(clientWith('wrong').list(ACCOUNT), {statusCode: 401, code: 'Unauthorized'});
});
