/**
 * SQL's aggregates and window functions. Each is a macro that says, through an {@link
 * dev.tarn.functions.sql.aggregate.Aggregation} or a {@link dev.tarn.functions.sql.aggregate.Windowing}, what is worked
 * out for each row, which of the executor's primitives run over that, and what is made of their results.
 */
package dev.tarn.functions.sql.aggregate;
