package dev.tarn.core.result;

import dev.tarn.core.error.Wording;

/**
 * A row that cannot be read.
 *
 * @param line counted from 0 at the first row of the split, since a vertex cannot know how many lines came before
 * @param cause equal for rows that are bad in the same way
 * @param message the column, the value and what is wrong with it
 */
public record BadRow(long line, String cause, String message, Wording fix) {}
