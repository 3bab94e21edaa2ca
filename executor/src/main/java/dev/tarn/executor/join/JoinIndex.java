package dev.tarn.executor.join;

import dev.tarn.core.vector.Column;
import java.util.function.LongPredicate;

/** Finds the build rows that have a key. Each row leads to the next with the same key. */
sealed interface JoinIndex permits DenseIndex, HashIndex {
    /**
     * An empty index for so many rows with these keys.
     *
     * @param mayTake is asked for any bytes beyond the room of a hash table, which are taken if it agrees
     */
    static JoinIndex of(Column[] keys, int rows, LongPredicate mayTake) {
        JoinIndex dense = keys.length == 1 && keys[0].width() > 0 ? DenseIndex.of(keys[0], rows, mayTake) : null;
        return dense == null ? new HashIndex(keys, rows) : dense;
    }

    /** Enters some rows. Several threads may do so at once, and all must finish before the first search. */
    void link(int from, int to);

    /** Puts the rows whose keys it has in the matches, each with its first partner, and returns how many. */
    int find(Column[] keys, int rows, Matches matches);

    /** The same, but it need not give the partners. */
    default int contains(Column[] keys, int rows, Matches matches) {
        return find(keys, rows, matches);
    }

    boolean hasRepeatedKeys();

    /** The next row with the same key, or {@link JoinTable#NO_ROW}. */
    int next(int row);
}
