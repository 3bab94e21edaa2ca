package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** How alike two texts are. As in DuckDB, these go by bytes and not by characters. */
public final class Distances {
    private static final int BYTE_VALUES = 256;
    private static final double BOOST_THRESHOLD = 0.7;
    private static final double BOOST_PER_BYTE = 0.1;
    private static final int LONGEST_BOOSTED_PREFIX = 4;

    private Distances() {}

    @SqlFunction(
            value = "BIGINT levenshtein|editdist3|levenshtein_distance(VARCHAR text, VARCHAR other)",
            total = true,
            doc = "The fewest bytes to insert, delete or replace to make one text the other.")
    public static long levenshtein(Bytes text, Bytes other) {
        Footprint.expect((long) Integer.BYTES * other.length());
        int[] costs = new int[other.length() + 1];
        Arrays.setAll(costs, column -> column);
        for (int row = 1; row <= text.length(); row++) {
            pollIfLong(other);
            int diagonal = costs[0];
            costs[0] = row;
            for (int column = 1; column < costs.length; column++) {
                int replacing = diagonal + (text.array()[row - 1] == other.array()[column - 1] ? 0 : 1);
                diagonal = costs[column];
                costs[column] = Math.min(replacing, 1 + Math.min(diagonal, costs[column - 1]));
            }
        }
        return costs[other.length()];
    }

    /** Lowrance and Wagner's algorithm, in which what was swapped may be edited again. */
    @SqlFunction(
            value = "BIGINT damerau_levenshtein(VARCHAR text, VARCHAR other)",
            doc = "As `levenshtein`, but swapping two neighbours is one edit.")
    public static long damerauLevenshtein(Bytes text, Bytes other) {
        Failures.expectSize(Integer.BYTES * (text.length() + 1L) * (other.length() + 5L));
        int[][] costs = new int[text.length() + 1][other.length() + 1];
        int[] lastRowOf = new int[BYTE_VALUES];
        Arrays.setAll(costs[0], column -> column);
        for (int row = 1; row <= text.length(); row++) {
            costs[row][0] = row;
            int lastMatch = 0;
            for (int column = 1; column <= other.length(); column++) {
                boolean same = text.array()[row - 1] == other.array()[column - 1];
                int cost = Math.min(
                        costs[row - 1][column - 1] + (same ? 0 : 1),
                        1 + Math.min(costs[row - 1][column], costs[row][column - 1]));
                int lastRow = lastRowOf[other.array()[column - 1] & 0xFF];
                costs[row][column] = lastRow == 0 || lastMatch == 0
                        ? cost
                        : Math.min(
                                cost, costs[lastRow - 1][lastMatch - 1] + (row - lastRow) + (column - lastMatch) - 1);
                lastMatch = same ? column : lastMatch;
            }
            lastRowOf[text.array()[row - 1] & 0xFF] = row;
        }
        return costs[text.length()][other.length()];
    }

    @SqlFunction(
            value = "BIGINT hamming|mismatches|hamming_distance(VARCHAR text, VARCHAR other)",
            doc = "At how many bytes two texts of one length differ.")
    public static long hamming(Bytes text, Bytes other) {
        if (text.length() != other.length() || text.length() == 0) {
            throw SqlErrors.invalid(
                    "The texts have " + text.length() + " and " + other.length() + " bytes.",
                    "Compare texts of one length that are not empty, or use levenshtein.");
        }
        return IntStream.range(0, text.length())
                .filter(at -> text.array()[at] != other.array()[at])
                .count();
    }

    @SqlFunction(
            value = "DOUBLE jaccard(VARCHAR text, VARCHAR other)",
            doc = "The share of their different bytes that both texts have.")
    public static double jaccard(Bytes text, Bytes other) {
        if (text.length() == 0 || other.length() == 0) {
            throw SqlErrors.invalid("An empty text has no Jaccard similarity.", "");
        }
        BitSet shared = bytesIn(text);
        BitSet others = bytesIn(other);
        int sum = shared.cardinality() + others.cardinality();
        shared.and(others);
        return (double) shared.cardinality() / (sum - shared.cardinality());
    }

    private static BitSet bytesIn(Bytes text) {
        return IntStream.range(0, text.length())
                .map(at -> text.array()[at] & 0xFF)
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    @SqlFunction(
            value = "DOUBLE jaro_similarity(VARCHAR text, VARCHAR other)",
            total = true,
            doc = "Jaro's similarity, from 0 to 1.")
    public static double jaro(Bytes text, Bytes other) {
        int reach = Math.max(0, Math.max(text.length(), other.length()) / 2 - 1);
        var inText = new BitSet();
        var inOther = new BitSet();
        for (int at = 0; at < other.length(); at++) {
            pollIfLong(text);
            for (int near = Math.max(0, at - reach); near < Math.min(text.length(), at + reach + 1); near++) {
                if (text.array()[near] == other.array()[at] && !inText.get(near)) {
                    inText.set(near);
                    inOther.set(at);
                    break;
                }
            }
        }
        int misplaced = 0;
        int partner = -1;
        for (int at = inText.nextSetBit(0); at >= 0; at = inText.nextSetBit(at + 1)) {
            partner = inOther.nextSetBit(partner + 1);
            misplaced += text.array()[at] == other.array()[partner] ? 0 : 1;
        }
        double matches = inText.cardinality();
        int swaps = misplaced / 2;
        return matches == 0
                ? 0
                : (matches / text.length() + matches / other.length() + (matches - swaps) / matches) / 3;
    }

    @SqlFunction(
            value = "DOUBLE jaro_winkler_similarity(VARCHAR text, VARCHAR other)",
            total = true,
            doc = "Jaro's similarity, raised for texts that start alike.")
    public static double jaroWinkler(Bytes text, Bytes other) {
        double similarity = jaro(text, other);
        int most = Math.min(LONGEST_BOOSTED_PREFIX, Math.min(text.length(), other.length()));
        int differs = Arrays.mismatch(text.array(), 0, most, other.array(), 0, most);
        return similarity > BOOST_THRESHOLD
                ? similarity + (differs < 0 ? most : differs) * BOOST_PER_BYTE * (1 - similarity)
                : similarity;
    }

    private static void pollIfLong(Bytes text) {
        if (text.length() > BYTE_VALUES) {
            Cancellation.check();
        }
    }
}
