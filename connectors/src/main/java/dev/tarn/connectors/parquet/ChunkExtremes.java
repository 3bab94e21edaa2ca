package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Ordering;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of a chunk, in the order of its type. */
final class ChunkExtremes {
    private static final int LONGEST = 256;
    private static final int LONGEST_OF_ALL_COLUMNS = 16 << 10;

    private final StoredType type;
    private final Kind kind;

    // Of numbers, their ranks. Of byte strings, the ranks of their first eight bytes, which settle most comparisons.
    private long leastRank = Long.MAX_VALUE;
    private long greatestRank = Long.MIN_VALUE;
    private byte @Nullable [] least;
    private byte @Nullable [] greatest;
    private boolean sawNaN;

    ChunkExtremes(StoredType type) {
        this.type = type;
        kind = type.kind();
    }

    /** Longer values would swell the footer, so a chunk that has one at either end has no bounds. */
    static int longestAmong(int columns) {
        return Math.min(LONGEST, LONGEST_OF_ALL_COLUMNS / Math.max(1, columns));
    }

    /** Takes values in the plain encoding. */
    void addAll(Bytes plain) {
        byte[] bytes = plain.array();
        int at = 0;
        while (at < plain.length()) {
            int length = type.width() == 0 ? Words.getInt(bytes, at) : type.width();
            at += type.width() == 0 ? Integer.BYTES : 0;
            long word = length == 0 ? 0 : Words.firstBytes(Words.getLong(bytes, at), Math.min(length, Long.BYTES));
            if (type.isBytes()) {
                addBytes(Long.reverseBytes(word) ^ (kind == Kind.DECIMAL ? 0 : Long.MIN_VALUE), bytes, at, length);
            } else {
                addNumber(length == Integer.BYTES && kind != Kind.UINT ? (int) word : word);
            }
            at += length;
        }
    }

    private void addNumber(long bits) {
        if (kind.isFloating()
                && (kind == Kind.FLOAT
                        ? Float.isNaN(Float.intBitsToFloat((int) bits))
                        : Double.isNaN(Double.longBitsToDouble(bits)))) {
            sawNaN = true;
        }
        long rank = Ordering.rank(kind, bits);
        leastRank = Math.min(leastRank, rank);
        greatestRank = Math.max(greatestRank, rank);
    }

    private void addBytes(long rank, byte[] bytes, int at, int length) {
        if (least == null
                || rank < leastRank
                || (rank == leastRank && Arrays.compareUnsigned(bytes, at, at + length, least, 0, least.length) < 0)) {
            least = Arrays.copyOfRange(bytes, at, at + length);
            leastRank = rank;
        }
        if (greatest == null
                || rank > greatestRank
                || (rank == greatestRank
                        && Arrays.compareUnsigned(bytes, at, at + length, greatest, 0, greatest.length) > 0)) {
            greatest = Arrays.copyOfRange(bytes, at, at + length);
            greatestRank = rank;
        }
    }

    /** With a NaN it gives no bounds, since readers disagree on where that belongs. Parquet's intervals have no order. */
    Statistics statistics(int longest) {
        var statistics = new Statistics();
        if (least != null
                && greatest != null
                && type.sqlType().kind() != Kind.INTERVAL
                && Math.max(least.length, greatest.length) <= longest) {
            statistics.setMin_value(least).setMax_value(greatest);
        } else if (!type.isBytes() && leastRank <= greatestRank && !sawNaN) {
            // The specification wants a least zero to be the negative one, whose rank is just below.
            statistics
                    .setMin_value(plainOf(kind.isFloating() && leastRank == 0 ? -1 : leastRank))
                    .setMax_value(plainOf(greatestRank));
        }
        return statistics;
    }

    private byte[] plainOf(long rank) {
        return Arrays.copyOf(
                new Bytes().appendWord(Ordering.rank(kind, rank), Long.BYTES).array(), type.width());
    }
}
