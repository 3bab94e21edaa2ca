/**
 * Reads DuckDB's dialect as standard SQL. What it adds, such as reused aliases, {@code * EXCLUDE} or literals that take their
 * neighbours' types, depends on names and types, so those are resolved here, where a mistake still has its place.
 */
package dev.tarn.planner.sql.translate;
