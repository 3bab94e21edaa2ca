/** Binds the statements of a SQL script in order, against the catalog and the session, into the outputs of one job. */
package dev.tarn.planner.sql.statement;
