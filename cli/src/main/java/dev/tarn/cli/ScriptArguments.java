package dev.tarn.cli;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.Language;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a script. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ScriptArguments {
    @Parameters(paramLabel = "SCRIPT", description = "A file of SQL or U-SQL, or - for standard input.")
    private String script;

    @Option(
            names = "--language",
            paramLabel = "NAME",
            description = "sql or usql. Default: sql for a .sql file, and otherwise usql.")
    private @Nullable Language language;

    Source read() {
        Language chosen = language == null ? Language.ofName(script) : language;
        return script.equals("-") ? Source.ofStandardInput(chosen) : Source.ofFile(script, chosen);
    }

    /** For a command that only compiles. */
    @SuppressWarnings("SystemConsoleNull") // JDK 22 to 24 always have a console, so there the input counts as empty.
    Job newJob(JobArguments job, MachineArguments machine) {
        JobOptions options = job.applyTo(machine.options());
        Source source = read();
        // It prints no rows, and does not wait for someone to type any.
        InputStream input = System.console() == null ? System.in : InputStream.nullInputStream();
        return source.newJob(
                new Engine(machine.heapBytes()),
                options.withStreams(source.streams(input, OutputStream::nullOutputStream)));
    }
}
