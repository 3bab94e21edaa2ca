/**
 * What a vertex writes for an output, on whichever machine it runs. Each attempt writes segments of its own, and reports
 * only a manifest of them. Nothing here decides which attempt counts, or touches a file that readers can see.
 */
package dev.tarn.engine.segment;
