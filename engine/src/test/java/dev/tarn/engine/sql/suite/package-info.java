/** Replays other projects' query tests, which are kept outside this one, on Tarn and on DuckDB. */
package dev.tarn.engine.sql.suite;
