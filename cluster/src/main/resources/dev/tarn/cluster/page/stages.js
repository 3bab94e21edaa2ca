// Puts together what is planned of each stage and what it has done.

/** Each comes after its inputs. One that has started has a `run`. */
export function stagesOf(report, outlines) {
  const all = new Map(outlines.map(outline => [outline.number, outline]));
  for (const run of report.stages) {
    all.set(run.number, {reads: [], files: 0, writes: '', ...all.get(run.number), ...run, run});
  }
  const ordered = new Map();
  const add = stage => {
    if (!ordered.has(stage.number)) {
      const inputs = stage.inputs.filter(number => all.has(number));
      inputs.forEach(number => add(all.get(number)));
      ordered.set(stage.number, {...stage, inputs, state: stateOf(stage.run, report), share: shareOf(stage.run)});
    }
  };
  all.forEach(add);
  const stages = [...ordered.values()];
  const started = stages.filter(stage => stage.run);
  const slowest = started.length > 1 && started.reduce((one, other) => other.seconds > one.seconds ? other : one);
  return stages.map(stage => ({...stage, isSlowest: stage === slowest, state: isOver(stage, started) ? 'done' : stage.state}));
}

/** Under a limit, a stage ends without all its vertices. */
const isOver = (stage, started) => stage.run && started.some(later => later.awaits.includes(stage.number));

function stateOf(run, {result}) {
  if (!run) {
    return 'planned';
  }
  return run.verticesDone === run.vertices || result === 'Succeeded' ? 'done' : result === 'None' ? 'running' : 'stopped';
}

/** A stage that has read all its input is still not done. */
const shareOf = run => run ? Math.min(0.99, Math.max(run.bytesRead / Math.max(1, run.bytesToRead), run.verticesDone / Math.max(1, run.vertices))) : 0;
