/**
 * Has Calcite validate standard SQL, convert it and remove its correlations, and builds Tarn's algebra from the result. Calcite
 * sees each scalar expression as one operator over its columns, and every column as nullable.
 */
package dev.tarn.planner.sql.convert;
