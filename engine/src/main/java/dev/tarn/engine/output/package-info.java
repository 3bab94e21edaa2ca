/**
 * Makes staged files of the segments that vertices have written. A segment that is a whole file is renamed. Others are joined
 * where the vertices run, so on a cluster this process sees only manifests.
 */
package dev.tarn.engine.output;
