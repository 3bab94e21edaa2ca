package dev.tarn.benchmarks;

import picocli.CommandLine.Option;

/** The options that the side-by-side benchmarks share. */
final class Sizes {
    @Option(names = "--rows", description = "Page views.")
    long rows = 20_000_000;

    @Option(names = "--memory", description = "Tarn's budget. DuckDB takes what it wants.")
    String memory = "1g";

    @Option(names = "--runs", description = "Runs of each contestant, in turn. The median counts.")
    int runs = 3;
}
