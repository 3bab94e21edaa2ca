/** Rows from databases. */
package dev.tarn.connectors.jdbc;
