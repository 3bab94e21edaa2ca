/** SQL's arithmetic, rounding and mathematical functions. */
package dev.tarn.functions.sql.number;
