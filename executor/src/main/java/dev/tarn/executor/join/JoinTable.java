package dev.tarn.executor.join;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.HashSlots;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.operator.Bound;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.RowStore;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The build side's rows, found by key. They are first collected, and then indexed in the way that suits their keys. Once it is
 * sealed, any threads may probe it at once.
 */
public final class JoinTable {
    static final int NO_ROW = HashSlots.FREE;

    private final JoinSpec.Side side;
    /** Those of the side's columns that it keeps. */
    private final List<Integer> kept;

    private final RowStore rows;
    private @Nullable JoinIndex index;
    private List<List<Bound>> keyRanges = List.of();

    // Only for a join with inequalities, which finds a key's rows by an index of their own.
    private final long[][] ranks;
    private @Nullable RangeIndex rangeIndex;

    public JoinTable(List<Type> schema, JoinSpec.Side side, int expectedRows) {
        this.side = side;
        kept = side.columns();
        rows = new RowStore(Plan.select(schema, kept), expectedRows);
        ranks = new long[side.bounds().size()][expectedRows];
    }

    public int size() {
        return rows.size();
    }

    /** Takes the side's columns. {@code addedRanks} has, for each of its bounds, each row's rank by it. */
    public void add(Column[] columns, long[][] addedRanks, int count) {
        for (int bound = 0; bound < ranks.length; bound++) {
            ranks[bound] = Capacities.atLeast(ranks[bound], size() + count);
            System.arraycopy(addedRanks[bound], 0, ranks[bound], size(), count);
        }
        rows.append(columns, count);
    }

    /** Comes after the last row. Each must then be linked, before the table is sealed. See {@link JoinIndex#of}. */
    public void startIndex(LongPredicate mayTake) {
        Column[] keys = side.keys().stream()
                .map(key -> rows.columns()[kept.indexOf(key)])
                .toArray(Column[]::new);
        index = JoinIndex.of(keys, size(), mayTake);
    }

    /** Several threads may link rows at once. */
    public void link(int from, int to) {
        index().link(from, to);
    }

    public void seal() {
        if (ranks.length > 0 && hasRepeatedKeys()) {
            rangeIndex = new RangeIndex(ranks, firstRowOfEach(), size(), size());
        }
    }

    /** The same, for a table that is never cleared. */
    public void sealForGood() {
        seal();
        rows.sealForGood();
        keyRanges = side.keys().stream()
                .map(key -> rangeOf(rows.columns()[kept.indexOf(key)]))
                .toList();
    }

    /** Empty if the order of its values is not that of their bits, or one may be null. */
    private List<Bound> rangeOf(Column key) {
        if (!key.type().kind().comparesAsInteger() || key.hasNulls()) {
            return List.of();
        }
        long[] bits = key.bits();
        long least = size() == 0 ? 1 : bits[0];
        long greatest = size() == 0 ? 0 : bits[0];
        for (int row = 0, count = size(); row < count; row++) {
            least = Math.min(least, bits[row]);
            greatest = Math.max(greatest, bits[row]);
        }
        return List.of(
                new Bound(0, Op.GREATER_OR_EQUAL, new Expr.Constant(key.type(), false, least, "")),
                new Bound(0, Op.LESS_OR_EQUAL, new Expr.Constant(key.type(), false, greatest, "")));
    }

    /** What a probe row with its keys in these columns must pass to have a partner, once it is sealed for good. */
    List<Bound> boundsOn(List<Integer> probeKeys) {
        return IntStream.range(0, keyRanges.size())
                .boxed()
                .flatMap(key -> keyRanges.get(key).stream().map(bound -> bound.on(probeKeys.get(key))))
                .toList();
    }

    /** The first row with a key is what a search finds, and so serves as that key's number. */
    private int[] firstRowOfEach() {
        var follows = new BitSet();
        IntStream.range(0, size())
                .map(index()::next)
                .filter(next -> next != NO_ROW)
                .forEach(follows::set);
        int[] firstRows = new int[size()];
        for (int first = follows.nextClearBit(0); first < size(); first = follows.nextClearBit(first + 1)) {
            for (int row = first; row != NO_ROW; row = index().next(row)) {
                firstRows[row] = first;
            }
        }
        return firstRows;
    }

    JoinIndex index() {
        return requireNonNull(index);
    }

    @Nullable
    RangeIndex rangeIndex() {
        return rangeIndex;
    }

    boolean hasRepeatedKeys() {
        return index().hasRepeatedKeys();
    }

    RowStore rows() {
        return rows;
    }

    /** What the side's outputs can be deferred to. */
    List<ColumnSource> outputs() {
        return side.outputs().stream()
                .map(column -> rows.source(kept.indexOf(column)))
                .toList();
    }

    long liveBytes() {
        return rows.liveBytes() + (long) size() * (HashSlots.BYTES_PER_KEY + Integer.BYTES + side.indexBytesPerRow());
    }

    void clear() {
        rows.clear();
        index = null;
        rangeIndex = null;
    }
}
