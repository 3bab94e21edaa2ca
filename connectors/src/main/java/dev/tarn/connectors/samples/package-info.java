/**
 * The JSON classes of Microsoft's sample assembly, which scripts call by their usual names. They are written to {@code
 * dev.tarn.api} as any user's code is, and spell values and paths as Json.NET does.
 */
package dev.tarn.connectors.samples;
