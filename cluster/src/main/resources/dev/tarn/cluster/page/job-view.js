// The view of one job, which the service's page and a saved file share.

import {adviceSection} from './advice.js';
import {diagnosticsOf} from './diagnostics.js';
import {badge, html, section, show} from './dom.js';
import {revealChosen, stageGraph} from './graph.js';
import {LANGUAGES} from './languages.js';
import {scriptListing} from './listing.js';
import {notices} from './notices.js';
import {published} from './published.js';
import {region} from './region.js';
import {stagePanel} from './stage-panel.js';
import {stagesOf} from './stages.js';
import {timelineSection} from './timeline.js';
import {totals} from './totals.js';
import {clock} from './units.js';

function about(job) {
  const facts = [
    job.submitTime ? `Submitted ${clock(job.submitTime)} by ${job.submitter}` : `Ended ${clock(job.endTime)}`,
    job.priority && `priority ${job.priority}`,
    job.jobId];
  const parameters = Object.entries(job.parameters ?? {}).map(([name, value]) => html('code', {}, `${LANGUAGES[job.type].sign}${name} = ${JSON.stringify(value)}`));
  return html('div', {id: 'about'}, html('span', {class: 'faint'}, facts.filter(Boolean).join(' · ')), parameters);
}

/** The element's `update` takes each newer snapshot of the job: its `state`, `job`, `report`, `details` and `plan`. */
export function jobView(job, service, actions) {
  const {script, codeBehind} = job.properties;
  document.title = `${job.name} · Tarn`;
  const listing = scriptListing(script);
  const java = codeBehind && scriptListing(codeBehind);
  const sources = new Map([[job.name, {title: 'Line', goTo: listing.goTo}]]);
  if (java) {
    sources.set(`${job.name}.java`, {title: 'Java, line', goTo: java.goTo});
  }
  let snapshot, chosenNumber, hasEnded;

  const choose = stage => {
    chosenNumber = stage.number;
    drawStages();
    if (stage.lines.length > 0) {
      listing.goTo(stage.lines.at(-1));
      listing.goTo(stage.lines[0]);
    }
  };
  const state = region(badge);
  const messages = region(notices, {id: 'notices'});
  const figures = region(report => report.stages.length > 0 && totals(report));
  const graph = region((stages, chosen) => stages.length > 0 && section('Stages', stageGraph(stages, chosen, choose)), {class: 'natural'});
  const panel = region(stage => stage && stagePanel(stage, listing.goTo));
  const timeline = timelineSection();
  const advice = adviceSection();
  const charts = html('div', {class: 'pair'}, timeline, advice);
  const rows = html('div');
  const plan = region(text => text && html('section', {},
    html('details', {}, html('summary', {}, 'Plan'), html('pre', {class: 'scrolls'}, text.trimEnd()))));

  function drawStages() {
    const stages = stagesOf(snapshot.report, snapshot.details.stages);
    const chosen = stages.find(stage => stage.number === chosenNumber) ?? stages.find(stage => stage.isSlowest) ?? stages[0];
    const linesOf = isError => diagnosticsOf(snapshot.report).filter(found => found.file === job.name && !found.isError === !isError).map(found => found.line);
    graph.update(stages, chosen);
    panel.update(chosen);
    listing.mark({chosen: chosen?.lines, warning: linesOf(false), error: linesOf(true)});
  }

  function update(newer) {
    snapshot = newer;
    const {report} = snapshot;
    state.update(snapshot.state);
    messages.update(snapshot, sources);
    figures.update(report);
    drawStages();
    charts.hidden = report.stages.length === 0;
    timeline.update(report);
    advice.update(report);
    plan.update(snapshot.plan);
    if (report.result !== 'None' && !hasEnded) {
      hasEnded = true;
      show(rows, published(snapshot, service));
      revealChosen(graph);
    }
  }

  return Object.assign(html('div', {},
    html('div', {class: 'row'}, html('h1', {}, job.name), state, html('span', {class: 'grows'}), actions),
    about(job), messages, figures,
    html('div', {class: 'beside'}, graph, panel, html('div', {}, section('Script', listing))),
    java && section('Java', java),
    charts, rows, plan), {update});
}
