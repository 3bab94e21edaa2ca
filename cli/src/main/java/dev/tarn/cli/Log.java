package dev.tarn.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** Lines on standard error, each after its time. */
record Log(CommandSpec command) implements Consumer<String> {
    @Override
    public void accept(String line) {
        command.commandLine().getErr().println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line);
    }
}
