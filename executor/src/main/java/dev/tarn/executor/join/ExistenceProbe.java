package dev.tarn.executor.join;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Semi, anti and mark joins, in which the search for a row's partners ends at the first. */
final class ExistenceProbe implements JoinProbe {
    private final JoinSpec spec;
    private final Candidates candidates;
    private final Pairs pairs;
    private final int[] searching;
    private final int[] kept;
    private final Batch result;
    private final Consumer<Batch> output;

    ExistenceProbe(
            JoinSpec spec,
            List<Type> schema,
            Candidates candidates,
            Pairs pairs,
            Workspace workspace,
            Consumer<Batch> output) {
        this.spec = spec;
        this.candidates = candidates;
        this.pairs = pairs;
        searching = new int[workspace.batchRows()];
        kept = new int[workspace.batchRows()];
        result = workspace.newBatch(schema);
        this.output = output;
    }

    @Override
    public void match(Batch probe, boolean[] matched) {
        int found = spec.residual() == null ? candidates.findAny(probe) : candidates.find(probe);
        if (spec.residual() == null) {
            for (int cursor = 0; cursor < found; cursor++) {
                matched[candidates.probeRow(cursor)] = true;
            }
        } else if (found > 0) {
            search(probe, found, matched);
        }
    }

    /** In rounds, so that the residual is still tested on batches. A row tries twice as many candidates in each. */
    private void search(Batch probe, int found, boolean[] matched) {
        int rowBytes = pairs.widestRow(probe);
        Arrays.setAll(searching, cursor -> cursor);
        int count = stillSearching(found, matched);
        for (int tries = 1; count > 0; tries = Math.min(2 * tries, pairs.capacity())) {
            for (int index = 0; index < count; index++) {
                int cursor = searching[index];
                for (int tried = 0; tried < tries && candidates.hasNext(cursor); tried++) {
                    if (pairs.add(candidates.probeRow(cursor), candidates.next(cursor))) {
                        pairs.flush(probe, rowBytes, matched);
                    }
                }
            }
            pairs.flush(probe, rowBytes, matched);
            count = stillSearching(count, matched);
        }
    }

    private int stillSearching(int count, boolean[] matched) {
        int left = 0;
        for (int index = 0; index < count; index++) {
            int cursor = searching[index];
            searching[left] = cursor;
            left += candidates.hasNext(cursor) && !matched[candidates.probeRow(cursor)] ? 1 : 0;
        }
        return left;
    }

    @Override
    public void conclude(Batch probe, boolean[] matched) {
        boolean marks = spec.type() == JoinType.MARK;
        boolean wanted = spec.type() == JoinType.SEMI;
        int count = 0;
        for (int row = 0; row < probe.rows(); row++) {
            kept[count] = row;
            count += marks || matched[row] == wanted ? 1 : 0;
        }
        if (count == 0) {
            return;
        }
        result.clear();
        List<Integer> outputs = spec.probe().outputs();
        for (int index = 0; index < outputs.size(); index++) {
            result.unfilled(index).defer(probe.source(outputs.get(index)), kept, count);
        }
        for (int row = 0; marks && row < count; row++) {
            result.column(outputs.size()).setBoolean(row, matched[row]);
        }
        output.accept(result.seal(count));
    }
}
