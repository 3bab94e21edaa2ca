/**
 * Parquet, as apache/parquet-format specifies it. The library gives the metadata's structures and the rarer encodings.
 * Its readers and writers make an object for each value, so the plain and dictionary encodings are Tarn's own.
 */
package dev.tarn.connectors.parquet;
