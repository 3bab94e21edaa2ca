/** Parquet, Avro, JSON and Excel, through scripts and against other programs' readers and writers. */
package dev.tarn.engine.formats;
