/**
 * The catalog under a root's {@code .tarn} folder: definitions and file lists in SQLite, and rows in Parquet files that
 * never change. A job works on a copy of one committed state, and merges its changes into the latest when it commits.
 * The format is described in docs/catalog.md.
 */
package dev.tarn.engine.catalog;
