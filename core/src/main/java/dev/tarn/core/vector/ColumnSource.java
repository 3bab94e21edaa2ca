package dev.tarn.core.vector;

/** Numbered values in a form of their own, such as a dictionary, from which a column is filled only if it is read. */
public interface ColumnSource {
    /** Sets the first rows of an empty column to the values at these positions. */
    void copyTo(Column target, int[] positions, int count);

    /** The same for decimals, if it has them as longs of one scale. Says whether it has. */
    default boolean copyTo(ScaledLongs target, int[] positions, int count) {
        return false;
    }

    /** If not, none of its values is null. */
    default boolean mayHaveNulls() {
        return true;
    }

    /** Whether it is a dictionary, or takes its values from one. */
    default boolean hasCodes() {
        return false;
    }

    /** The values at these positions as codes, if it {@link #hasCodes}. */
    default Codes codes(int[] positions, int count) {
        throw new IllegalStateException("it has no dictionary");
    }
}
