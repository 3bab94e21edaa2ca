/** SQL's patterns: LIKE, GLOB and regular expressions. Each is prepared once, and none can take exponential time. */
package dev.tarn.functions.sql.pattern;
