/** SQL's aggregates and window functions, against DuckDB. */
package dev.tarn.engine.sql.aggregate;
