/** User-defined operators: runs a script's own extractors, outputters, processors, reducers, combiners and aggregates. */
package dev.tarn.executor.udo;
