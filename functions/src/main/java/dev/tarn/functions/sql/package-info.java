/** SQL's functions and operators, by subject. Each is one method that is marked as a {@code SqlFunction}. */
package dev.tarn.functions.sql;
