/** Converts values between SQL's types, as a column holds them. It knows nothing of expressions. */
package dev.tarn.functions.sql.cast;
