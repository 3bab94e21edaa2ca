package dev.tarn.executor.aggregate;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;

/** One aggregate function's state for all groups. */
interface Accumulator {
    /** Makes room for this many groups in all. New groups are empty. */
    void grow(int groups);

    /** Adds raw values, each as if it had come {@code weights[row]} times. */
    void add(Column values, int[] groups, long[] weights, int rows);

    /** Adds raw values once each if it has a faster way to do that, and says whether it did. */
    default boolean addOnce(Batch batch, int column, int[] groups) {
        return false;
    }

    /** Adds states that {@link #writeState} wrote. A null state stands for one row whose value is null. */
    void merge(Column states, int[] groups, int rows);

    /** Fills an empty column with the state of each raw value alone, if it has a fast way to. Says whether it has. */
    default boolean writeEach(Batch batch, int column, Column states) {
        return false;
    }

    /** Comes between adding and writing. */
    default void seal() {}

    /** Writes the group's state, or the first piece of a large one, so that no row outgrows the buffers it passes. */
    void writeState(int group, Column target, int row);

    /** Whether the state that was last begun has another piece. Its pieces merge like any other states. */
    default boolean hasNextPiece() {
        return false;
    }

    default void writeNextPiece(Column target, int row) {
        throw new IllegalStateException("the state is complete");
    }

    default void writeResult(int group, Column target, int row) {
        writeState(group, target, row);
    }

    /** Whether its states and results are short and cannot fail, so that they may be written late, in any order, or never. */
    default boolean isSimple() {
        return false;
    }

    default void writeStates(Column target, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            writeState(groups[row], target, row);
        }
    }

    default void writeResults(Column target, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            writeResult(groups[row], target, row);
        }
    }

    long liveBytes();

    void clear();

    static Accumulator of(AggregateCall call, Workspace workspace) {
        return call.distinct() ? new Distincts(call, workspace) : overAllValues(call);
    }

    /** The call's function without its {@code DISTINCT}. */
    static Accumulator overAllValues(AggregateCall call) {
        Kind kind = call.valueType().kind();
        return switch (call.function()) {
            case COUNT_ROWS, COUNT -> new Counts(call);
            case SUM, AVG ->
                kind.isFloating()
                        ? new RealSums(call)
                        : kind.isIntegral() ? new IntegerSums(call) : new DecimalSums(call);
            case WIDE_SUM, MEAN -> kind == Kind.LONG_DECIMAL ? new LongDecimalSums(call) : new IntegerSums(call);
            case VAR, VARP, STDEV, STDEVP -> new Variances(call);
            case MOMENTS -> new HigherMoments();
            case CO_MOMENTS -> new CoMoments();
            case MIN, MAX, FIRST, LAST, ARG_MIN ->
                kind.width() == 0 ? new TextExtremes(call) : new NumberExtremes(call);
            case PRODUCT, BIT_AND, BIT_OR, BIT_XOR -> new Reductions(call);
            case QUANTILES -> new QuantileValues(call);
            case ARRAY_AGG, COLLECT -> new ArrayAggregates(call);
        };
    }
}
