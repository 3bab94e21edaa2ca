package dev.tarn.executor.sort;

import dev.tarn.core.expr.Op;
import dev.tarn.core.operator.Bound;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.Ordering;
import dev.tarn.core.vector.RowOrder;
import java.util.List;

/**
 * Lets a sort under a limit pass over the rows that cannot be among its first. Most are ruled out by their first key, before any
 * other column is read.
 */
final class Threshold {
    private final List<Plan.SortKey> keys;
    private final Plan.SortKey first;
    private final RowOrder order;
    private final SharedThreshold shared;
    private final int[] candidates;
    private final int[] admitted;
    private final Batch ofCandidates;
    private final Batch ofAdmitted;
    // Both have only the keys, in their places. The last is the last row that is wanted, once there have been so many.
    private final Column[] candidateKeys;
    private final Column[] last;
    private boolean isSet;

    Threshold(Plan.Sort plan, RowOrder order, SharedThreshold shared, Workspace workspace) {
        this.shared = shared;
        List<Type> schema = plan.input().schema();
        keys = plan.keys();
        first = keys.get(0);
        this.order = order;
        candidates = new int[workspace.batchRows()];
        admitted = new int[workspace.batchRows()];
        ofCandidates = workspace.newBatch(schema);
        ofAdmitted = workspace.newBatch(schema);
        candidateKeys = new Column[schema.size()];
        last = new Column[schema.size()];
        keys.forEach(key -> last[key.column()] = workspace.newColumn(schema.get(key.column()), 1));
    }

    /** Says that enough rows sort no later than this one. */
    void lowerTo(Column[] columns, int row) {
        for (Plan.SortKey key : keys) {
            last[key.column()].clear();
            last[key.column()].copy(columns[key.column()], row, 0);
        }
        isSet = true;
        shared.lowerTo(first, columns[first.column()], row);
    }

    List<Bound> bounds() {
        Column value = shared.value();
        return value != null
                        && !value.isNull(0)
                        && (value.type().kind().comparesAsInteger()
                                || value.type().kind() == Kind.STRING)
                ? List.of(new Bound(
                        first.column(),
                        first.descending() ? Op.GREATER_OR_EQUAL : Op.LESS_OR_EQUAL,
                        Constants.read(value, 0)))
                : List.of();
    }

    /** Gives the rows that may be wanted. A tie goes to the earlier row. */
    Batch admit(Batch batch) {
        Column limit = shared.value();
        if (limit == null) {
            return batch;
        }
        int count = chooseCandidates(batch.column(first.column()), batch.rows(), limit);
        Batch rows = ofCandidates.select(batch, candidates, count);
        if (count == 0 || !isSet) {
            return rows;
        }
        keys.forEach(key -> candidateKeys[key.column()] = rows.column(key.column()));
        int kept = 0;
        for (int row = 0; row < count; row++) {
            admitted[kept] = row;
            kept += order.compare(candidateKeys, row, last, 0) < 0 ? 1 : 0;
        }
        return ofAdmitted.select(rows, admitted, kept);
    }

    /** It may choose nulls too. */
    private int chooseCandidates(Column column, int rows, Column limit) {
        int count = 0;
        if (column.width() == 0 || limit.isNull(0)) {
            for (int row = 0; row < rows; row++) {
                candidates[count] = row;
                count += RowOrder.compare(first, column, row, limit, 0) <= 0 ? 1 : 0;
            }
            return count;
        }
        Kind kind = column.type().kind();
        long[] bits = column.bits();
        long flip = first.descending() ? -1 : 0;
        long lastRank = Ordering.rank(kind, limit.getBits(0)) ^ flip;
        for (int row = 0; row < rows; row++) {
            if ((Ordering.rank(kind, bits[row]) ^ flip) <= lastRank) {
                candidates[count++] = row;
            }
        }
        return count;
    }
}
