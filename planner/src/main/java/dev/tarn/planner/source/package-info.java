/**
 * What the binders of both languages share about files: finding them, the options of their formats, inferring their columns,
 * and outputs. It takes names, values and places in the script, and knows neither language's syntax.
 */
package dev.tarn.planner.source;
