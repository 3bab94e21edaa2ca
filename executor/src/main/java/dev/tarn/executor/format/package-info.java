/**
 * What a file format implements, and what it is lent in return.
 *
 * <p>Delimited text is built in. Every other format is an {@link dev.tarn.executor.format.InputFormat} or an {@link
 * dev.tarn.executor.format.OutputFormat} that {@link java.util.ServiceLoader} finds when a script names it.
 */
package dev.tarn.executor.format;
