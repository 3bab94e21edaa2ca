/** Reads the log of a Delta table with Delta Kernel, whose files come from Tarn's stores and Tarn's Parquet reader. */
package dev.tarn.connectors.delta;
