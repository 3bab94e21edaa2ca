/** Suites of SQL queries that others wrote, run unchanged on Tarn and on DuckDB. None of their text is in this project. */
package dev.tarn.benchmarks.sql;
