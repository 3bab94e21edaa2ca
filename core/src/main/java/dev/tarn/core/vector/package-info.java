/**
 * Rows in flight, as batches of columns, and the forms in which operators keep rows.
 *
 * <p>Whoever makes a batch owns it and refills it. Those to whom it is passed may read it only until they return.
 */
package dev.tarn.core.vector;
