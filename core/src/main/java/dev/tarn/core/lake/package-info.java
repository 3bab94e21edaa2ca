/** What the formats of lake tables implement and are given. They read a table's log, and leave its rows to the Parquet reader. */
package dev.tarn.core.lake;
