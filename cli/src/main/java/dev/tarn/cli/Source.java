package dev.tarn.cli;

import dev.tarn.engine.CodeBehind;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.Language;
import dev.tarn.engine.ScriptFiles;
import dev.tarn.engine.StandardStreams;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A script as it was read, with the code beside it. */
record Source(String name, String text, Language language, CodeBehind codeBehind) {
    private static final String STANDARD_INPUT = "<stdin>";

    static Source ofFile(String path, Language language) {
        String text = ScriptFiles.read(Path.of(path));
        return new Source(
                path, text, language, language == Language.SQL ? CodeBehind.NONE : CodeBehind.beside(Path.of(path)));
    }

    static Source ofStandardInput(Language language) {
        return new Source(STANDARD_INPUT, ScriptFiles.read(STANDARD_INPUT, System.in), language, CodeBehind.NONE);
    }

    static Source ofQuery(String text) {
        return new Source("<query>", text, Language.SQL, CodeBehind.NONE);
    }

    /** What {@code "-"} means in it. */
    StandardStreams streams(InputStream input, Supplier<OutputStream> output) {
        var streams = new StandardStreams(() -> input, output);
        return name.equals(STANDARD_INPUT)
                ? streams.withoutInput("the script itself came from there", "Put the script or the data in a file.")
                : streams;
    }

    Job newJob(Engine engine, JobOptions options) {
        return engine.newJob(name, text, language, codeBehind, options);
    }
}
