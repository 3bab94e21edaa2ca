/** Makes queries from a seed. None can fail, and none leaves its answer open. */
package dev.tarn.engine.sql.random;
