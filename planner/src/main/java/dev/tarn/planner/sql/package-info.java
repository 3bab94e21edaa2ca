/** SQL's front end. A query goes through {@code translate}, {@code standard} and {@code convert}, in that order. */
package dev.tarn.planner.sql;
