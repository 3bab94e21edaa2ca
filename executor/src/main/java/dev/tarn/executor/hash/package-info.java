/** Hashes and compares keys a column at a time, and numbers the distinct ones. */
package dev.tarn.executor.hash;
