package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** One job in each engine's language, over files in a folder. */
interface Workload {
    /** Writes the input, unless it is there. */
    Path prepare() throws IOException;

    String usql();

    String duckDbSql();

    /** The name of the file that both write. */
    String output();

    /** A digest of that file, which is equal for equal answers. */
    String answerIn(Path output) throws IOException;
}
