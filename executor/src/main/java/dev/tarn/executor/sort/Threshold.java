package dev.tarn.executor.sort;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;
import java.util.Arrays;

/**
 * Lets a sort under a limit pass over the rows that cannot be among its first. It puts a rough rank of the first column before
 * each key, by which most rows are ruled out before any other column is read.
 */
final class Threshold {
    private final Plan.SortKey first;
    private final SortKeyEncoder encoder;
    private final Bytes varying = new Bytes();
    private final long[] ranks;
    private final int[] candidates;
    private final int[] admitted;
    private final Batch ofCandidates;
    private final Batch ofAdmitted;

    /** That of the last row that is wanted, once there have been so many. */
    private final Bytes lastKey = new Bytes();

    private long lastRank = Long.MAX_VALUE;

    Threshold(Plan.Sort plan, Workspace workspace) {
        first = plan.keys().get(0);
        encoder = new SortKeyEncoder(plan.keys());
        ranks = new long[workspace.batchRows()];
        candidates = new int[workspace.batchRows()];
        admitted = new int[workspace.batchRows()];
        ofCandidates = workspace.newBatch(plan.input().schema());
        ofAdmitted = workspace.newBatch(plan.input().schema());
    }

    /** Says that enough rows have a key that is no greater than this one. */
    void lowerTo(ByteStrings keys, int index) {
        lastKey.clear().append(keys.array(), keys.start(index), keys.length(index));
        lastRank = Long.reverseBytes(Words.getLong(lastKey.array(), 0)) ^ Long.MIN_VALUE;
    }

    /** Gives the rows that may be wanted, and adds their keys. A tie goes to the earlier row. */
    Batch admit(Batch batch, ByteStrings keys) {
        int count = chooseCandidates(batch.column(first.column()), batch.rows());
        Batch rows = count == batch.rows() ? batch : ofCandidates.select(batch, candidates, count);
        Bytes key = keys.bytes();
        int kept = 0;
        for (int row = 0; row < count; row++) {
            int start = key.length();
            encoder.append(rows, row, key.appendWord(Long.reverseBytes(ranks[row] ^ Long.MIN_VALUE), Long.BYTES));
            if (lastKey.length() == 0
                    || Arrays.compareUnsigned(key.array(), start, key.length(), lastKey.array(), 0, lastKey.length())
                            < 0) {
                keys.end();
                admitted[kept++] = row;
            } else {
                key.setLength(start);
            }
        }
        return kept == count ? rows : ofAdmitted.select(rows, admitted, kept);
    }

    private int chooseCandidates(Column column, int rows) {
        Kind kind = column.type().kind();
        long flip = first.descending() ? -1 : 0;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long rank = column.isNull(row)
                    ? Long.MAX_VALUE
                    : flip
                            ^ (column.width() > 0
                                    ? Ordering.rank(kind, column.getBits(row))
                                    : Ordering.roughRank(kind, column.appendTo(varying.clear(), row)));
            if (rank <= lastRank) {
                ranks[count] = rank;
                candidates[count++] = row;
            }
        }
        return count;
    }
}
