package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** Its scripts run in turn, and write only under {@code out}, or to tables that the last one drops. */
record MemoryTrial(String name, List<Script> scripts, Check check) {
    /** @param preparing is given the root, once the scripts before this one have run */
    record Script(String fileName, String text, IOConsumer<Path> preparing) {}

    interface Check {
        boolean isRight(Path out, Measurement lastRun) throws IOException;
    }

    static MemoryTrial ofUsql(String name, List<String> scripts, Check check) {
        return new MemoryTrial(
                name,
                scripts.stream()
                        .map(text -> new Script("job.usql", text, IOConsumer.noop()))
                        .toList(),
                check);
    }

    static Check hasTotals(long count, long sum) {
        return (out, run) -> run.succeeded()
                && Files.readString(out.resolve("totals.csv")).strip().equals(count + "," + sum);
    }
}
