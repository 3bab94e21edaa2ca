/** Tests of SQL, most of them against DuckDB. */
package dev.tarn.engine.sql;
