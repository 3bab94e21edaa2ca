/** A job's report as JSON: what {@code --report} writes, and what the service keeps and sends. */
package dev.tarn.engine.report;
