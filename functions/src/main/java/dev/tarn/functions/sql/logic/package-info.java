/** SQL's comparisons, three-valued logic, conditionals and order. Most become operations that the optimizer understands. */
package dev.tarn.functions.sql.logic;
