/**
 * Writes standard SQL for Calcite, one plain SELECT around another. Each column of a statement has a number of its own, which
 * is both its name there and its index in an {@code Expr.Input}, so that no name ever hides another.
 */
package dev.tarn.planner.sql.standard;
