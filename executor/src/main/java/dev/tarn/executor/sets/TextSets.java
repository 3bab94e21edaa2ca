package dev.tarn.executor.sets;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.KeyTable;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowOrder;
import java.util.Arrays;

/** Sets of strings, each coded as its number in a dictionary. A state is an array of the strings in any order. */
final class TextSets extends ValueSets {
    /** So many strings are sought together, so that their cache misses overlap. */
    private static final int AT_ONCE = 256;

    private final KeyTable dictionary = new KeyTable();

    // The strings that wait to be sought.
    private final long[] hashes = new long[AT_ONCE];
    private final int[] starts = new int[AT_ONCE];
    private final int[] lengths = new int[AT_ONCE];
    private final int[] waitingGroups = new int[AT_ONCE];
    private final int[] scratch = new int[AT_ONCE];
    private int waiting;

    // Worked out when the first array is asked for, since counts and states need no order.
    private int[] codeOfRank = new int[0];
    private int[] rankOfCode = new int[0];
    private int[] groupRanks = new int[0];

    TextSets(Type type) {
        super(type, true);
    }

    @Override
    public void add(Column values, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row)) {
                withNull.set(groups[row]);
            } else {
                addLater(groups[row], values.bytes(), values.start(row), values.length(row));
            }
        }
        addWaiting(values.bytes());
    }

    private void addLater(int group, byte[] bytes, int start, int length) {
        hashes[waiting] = Words.hash(bytes, start, length);
        starts[waiting] = start;
        lengths[waiting] = length;
        waitingGroups[waiting] = group;
        if (++waiting == AT_ONCE) {
            addWaiting(bytes);
        }
    }

    private void addWaiting(byte[] bytes) {
        dictionary.prefetch(hashes, waiting, scratch);
        for (int index = 0; index < waiting; index++) {
            codes.add(waitingGroups[index], dictionary.add(bytes, starts[index], lengths[index], hashes[index]));
        }
        waiting = 0;
    }

    @Override
    int setValue(long code, Column target, int row) {
        ByteStrings strings = dictionary.keys();
        target.setBytes(row, strings.array(), strings.start((int) code), strings.length((int) code));
        return strings.length((int) code);
    }

    @Override
    public void merge(Column states, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            if (states.isNull(row)) {
                withNull.set(groups[row]);
            }
            byte[] state = states.bytes();
            int at = states.start(row);
            int end = at + states.length(row);
            while (at < end) {
                if (elementCodec.isNull(state, at)) {
                    withNull.set(groups[row]);
                    at++;
                } else {
                    int start = elementCodec.contentStart(state, at);
                    int length = elementCodec.contentLength(state, at);
                    addLater(groups[row], state, start, length);
                    at = start + length;
                }
            }
        }
        addWaiting(states.bytes());
    }

    @Override
    public boolean appendPiece(Bytes target) {
        while (stateCodes > 0 && target.length() < Limits.PIECE_BYTES) {
            appendElement((int) codes.chunk()[--stateCodes], target);
            stateCodes = stateCodes == 0 ? codes.nextChunk() : stateCodes;
        }
        if (stateHasNull) {
            elementCodec.appendNull(target);
        }
        return stateCodes > 0;
    }

    @Override
    public long dictionaryBytes() {
        return dictionary.keys().bytes().length();
    }

    @Override
    void appendInOrder(int group, Bytes target) {
        rankDictionary();
        long[] chunk = codes.chunk();
        int size = 0;
        for (int count = codes.firstChunk(group); count > 0; count = codes.nextChunk()) {
            groupRanks = Capacities.atLeast(groupRanks, size + count);
            for (int index = 0; index < count; index++) {
                groupRanks[size++] = rankOfCode[(int) chunk[index]];
            }
        }
        Arrays.sort(groupRanks, 0, size);
        for (int index = 0; index < size; index++) {
            appendElement(codeOfRank[groupRanks[index]], target);
        }
    }

    private void rankDictionary() {
        if (codeOfRank.length == dictionary.size()) {
            return;
        }
        codeOfRank = RowOrder.of(dictionary.keys());
        rankOfCode = new int[codeOfRank.length];
        for (int rank = 0; rank < codeOfRank.length; rank++) {
            rankOfCode[codeOfRank[rank]] = rank;
        }
    }

    private void appendElement(int code, Bytes target) {
        ByteStrings strings = dictionary.keys();
        elementCodec.appendContent(strings.array(), strings.start(code), strings.length(code), target);
    }

    @Override
    public long liveBytes() {
        return super.liveBytes() + dictionary.liveBytes();
    }

    @Override
    public void clear() {
        super.clear();
        dictionary.clear();
        codeOfRank = new int[0];
    }
}
