/** SQL's text to ANTLR's parse trees, which keep every token's position. */
package dev.tarn.parser.sql;
