package dev.tarn.executor.sets;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.util.BitSet;

/** The distinct values of each group. Subclasses turn values into codes and back. */
public abstract sealed class ValueSets permits NumberSets, TextSets {
    final CodeSets codes;
    final BitSet withNull = new BitSet();
    final ValueCodec elementCodec;

    // Of the state that is being written: whether it holds null, and how many codes are in the current chunk.
    boolean stateHasNull;
    int stateCodes;

    ValueSets(Type type, boolean narrowCodes) {
        codes = new CodeSets(narrowCodes);
        elementCodec = new ValueCodec(type);
    }

    public static ValueSets of(Type type) {
        return type.kind().width() == 0 ? new TextSets(type) : new NumberSets(type);
    }

    public void grow(int groups) {
        codes.grow(groups);
    }

    public abstract void add(Column values, int[] groups, int rows);

    /** Adds sets that {@link #appendPiece} wrote. A null state adds the null value. */
    public abstract void merge(Column states, int[] groups, int rows);

    /** Must come between adding and reading. */
    public void seal() {
        codes.seal();
    }

    /** How many values the group has, apart from null. */
    public long size(int group) {
        return codes.size(group);
    }

    /** Starts on the state of a group, which {@link #appendPiece} then writes. */
    public void startState(int group) {
        stateHasNull = withNull.get(group);
        stateCodes = codes.firstChunk(group);
    }

    /** Returns whether another piece follows. */
    public abstract boolean appendPiece(Bytes target);

    /** The bytes of the values that are not in the sets themselves. */
    public long dictionaryBytes() {
        return 0;
    }

    /** Appends the group's values as an array: ascending, with null last. */
    public void appendArray(int group, Bytes target) {
        appendInOrder(group, target);
        if (withNull.get(group)) {
            elementCodec.appendNull(target);
        }
    }

    /** Gives each of the group's values, apart from null, as a row of the group's number and the value. */
    public void expand(int group, BatchBuilder rows) {
        long[] chunk = codes.chunk();
        for (int count = codes.firstChunk(group); count > 0; count = codes.nextChunk()) {
            for (int index = 0; index < count; index++) {
                rows.batch().column(0).setInt(rows.row(), group);
                rows.endRow(setValue(chunk[index], rows.batch().column(1), rows.row()));
            }
        }
    }

    public long liveBytes() {
        return codes.liveBytes();
    }

    public void clear() {
        codes.clear();
        withNull.clear();
    }

    /** Returns the value's size. */
    abstract int setValue(long code, Column target, int row);

    abstract void appendInOrder(int group, Bytes target);
}
