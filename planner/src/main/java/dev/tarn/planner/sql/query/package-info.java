/** What the statements of SQL know of its queries: how one is compiled, and what it may read. */
package dev.tarn.planner.sql.query;
