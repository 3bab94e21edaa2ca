/** The catalog's tables as both languages see them: their columns, reading them, and the rows that a script adds. */
package dev.tarn.planner.source.table;
