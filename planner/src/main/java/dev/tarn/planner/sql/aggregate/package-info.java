/** Builds SQL's groupings and windows from the algebra's, once Calcite has found where they stand. */
package dev.tarn.planner.sql.aggregate;
