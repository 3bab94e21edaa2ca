package dev.tarn.core.vector;

import java.util.Arrays;

/**
 * Finds the runs of neighbouring rows that plainly have one key, as a file in the key's order and a join's repeated rows have.
 * Strings count as the same only if they are the same range of their column's bytes, so it reads none of them.
 */
public final class KeyRuns {
    /** So many rows at a batch's start tell whether looking at the rest will pay. */
    private static final int SAMPLE_ROWS = 64;

    private final long[] differences;
    private final int[] firstRows;
    private final int[] runOfRow;
    private int count;

    public KeyRuns(int batchRows) {
        differences = new long[batchRows];
        firstRows = new int[batchRows + 1];
        runOfRow = new int[batchRows];
    }

    /** Says whether the runs have two rows or more on average. Only then are they known. */
    public boolean tryFind(Column[] keys, int rows) {
        return rows > 0 && find(keys, Math.min(rows, SAMPLE_ROWS)) && find(keys, rows);
    }

    private boolean find(Column[] keys, int rows) {
        long[] differs = differences;
        Arrays.fill(differs, 0, rows, 0);
        differs[0] = 1;
        for (Column key : keys) {
            compareNeighbours(key, rows);
        }
        int runs = 0;
        for (int row = 0; row < rows; row++) {
            firstRows[runs] = row;
            runs += (int) ((differs[row] | -differs[row]) >>> 63);
            runOfRow[row] = runs - 1;
        }
        count = runs;
        return 2 * runs <= rows;
    }

    private void compareNeighbours(Column key, int rows) {
        long[] differs = differences;
        long[] bits = key.bits();
        for (int row = 1; row < rows; row++) {
            differs[row] |= bits[row] ^ bits[row - 1];
        }
        if (key.hasNulls()) {
            boolean[] nulls = key.nulls();
            for (int row = 1; row < rows; row++) {
                differs[row] |= nulls[row] == nulls[row - 1] ? 0 : 1;
            }
        }
    }

    public int count() {
        return count;
    }

    /** Of each run. */
    public int[] firstRows() {
        return firstRows;
    }

    /** Gives each row the value of its run. */
    public void spread(int[] ofRuns, int rows, int[] ofRows) {
        Positions.gather(ofRuns, runOfRow, rows, ofRows);
    }
}
