package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Limits;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.util.Arrays;

/** ARRAY_AGG and COLLECT. Its state is the array so far, kept as a chain of pieces for each group. */
final class ArrayAggregates implements Accumulator {
    private final AggregateCall call;
    private final ValueCodec elementCodec;
    private final ByteStrings pieces = new ByteStrings();
    private final Bytes array = new Bytes();
    private int[] nextPiece = new int[0];
    private int[] firstPiece = new int[0];
    private int[] lastPiece = new int[0];
    private int[] arrayBytes = new int[0];
    private int groupCount;
    private int pieceToWrite;
    private int bytesToWrite;

    ArrayAggregates(AggregateCall call) {
        if (call.weight() != AggregateCall.NONE) {
            throw new IllegalArgumentException("a list cannot be weighted");
        }
        this.call = call;
        elementCodec = new ValueCodec(call.valueType());
    }

    static void checkSize(long bytes, AggregateCall call) {
        if (bytes > Limits.ROW_BYTES) {
            throw JobFailure.user(
                            "One group's array is larger than the limit of " + (Limits.ROW_BYTES >> 20) + " MB.",
                            "Group by more columns, or filter out the key that has so many values.")
                    .at(call.site());
        }
    }

    @Override
    public void grow(int groups) {
        groupCount = groups;
        firstPiece = Capacities.atLeast(firstPiece, groups);
        lastPiece = Capacities.atLeast(lastPiece, groups);
        arrayBytes = Capacities.atLeast(arrayBytes, groups);
    }

    @Override
    public void add(Column values, int[] groups, long[] weights, int rows) {
        boolean keepsNulls = call.function() == AggregateCall.Function.ARRAY_AGG;
        for (int row = 0; row < rows; row++) {
            if (keepsNulls || !values.isNull(row)) {
                elementCodec.append(values, row, pieces.bytes());
                endPiece(groups[row]);
            }
        }
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            states.appendTo(pieces.bytes(), row);
            endPiece(groups[row]);
        }
    }

    private void endPiece(int group) {
        int piece = pieces.size();
        pieces.end();
        nextPiece = Capacities.atLeast(nextPiece, piece + 1);
        if (arrayBytes[group] == 0) {
            firstPiece[group] = piece;
        } else {
            nextPiece[lastPiece[group]] = piece;
        }
        lastPiece[group] = piece;
        arrayBytes[group] += pieces.length(piece);
        checkSize(arrayBytes[group], call);
    }

    @Override
    public void writeState(int group, Column target, int row) {
        write(group, Limits.PIECE_BYTES, target, row);
    }

    @Override
    public boolean hasNextPiece() {
        return bytesToWrite > 0;
    }

    @Override
    public void writeNextPiece(Column target, int row) {
        writeOn(Limits.PIECE_BYTES, target, row);
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        write(group, Integer.MAX_VALUE, target, row);
    }

    private void write(int group, int mostBytes, Column target, int row) {
        pieceToWrite = firstPiece[group];
        bytesToWrite = arrayBytes[group];
        if (bytesToWrite == 0) {
            target.setNull(row);
        } else {
            writeOn(mostBytes, target, row);
        }
    }

    private void writeOn(int mostBytes, Column target, int row) {
        array.clear().reserve(Math.min(bytesToWrite, mostBytes));
        for (; array.length() < Math.min(bytesToWrite, mostBytes); pieceToWrite = nextPiece[pieceToWrite]) {
            array.append(pieces.array(), pieces.start(pieceToWrite), pieces.length(pieceToWrite));
        }
        bytesToWrite -= array.length();
        target.setBytes(row, array);
    }

    @Override
    public long liveBytes() {
        return pieces.liveBytes() + (pieces.size() + 3L * groupCount) * Integer.BYTES;
    }

    @Override
    public void clear() {
        Arrays.fill(arrayBytes, 0, groupCount, 0);
        pieces.clear();
        groupCount = 0;
    }
}
