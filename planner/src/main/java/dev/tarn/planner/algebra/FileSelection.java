package dev.tarn.planner.algebra;

/**
 * Narrows a scan by what an earlier output of the job finds, which is some of a table's files.
 *
 * @param number of the selection within its job
 * @param included whether the scan reads only the selected files, or only the others
 */
public record FileSelection(int number, boolean included) {}
