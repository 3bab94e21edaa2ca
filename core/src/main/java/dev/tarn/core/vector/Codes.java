package dev.tarn.core.vector;

/** A column as the position of each row's value in a dictionary of {@code size} values. */
public record Codes(
        ColumnSource dictionary,
        int size,
        @SuppressWarnings("ArrayRecordComponent") int[] ofRows) {}
