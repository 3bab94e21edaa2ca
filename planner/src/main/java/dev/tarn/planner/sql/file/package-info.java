/** SQL's files: paths and globs, the functions that read them, {@code COPY}, and the options of both. */
package dev.tarn.planner.sql.file;
