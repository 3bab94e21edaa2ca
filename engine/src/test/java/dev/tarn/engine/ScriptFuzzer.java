package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.config.Settings;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A target for {@code fuzz/run}: any text compiles or has mistakes that can be shown, and a comment before it changes
 * none of them.
 */
public final class ScriptFuzzer {
    /** Binding these could open any path or address, or work out a constant for ever. They are only parsed. */
    private static final Pattern UNSAFE = Pattern.compile("EXTRACT|OUTPUT|FILE|EXTERNAL|ASSEMBLY|DEPLOY|while|for\\W");

    private static final Pattern STATEMENT_END = Pattern.compile("(?<=;\n)");
    private static final Engine ENGINE = RunMode.ONE_AU.newEngine();
    private static final Path FOLDER =
            Path.of("fuzz/target/ScriptFuzzer/sandbox").toAbsolutePath();
    /** It has no path on which to find Mono, which would run whatever the fuzzer spells. */
    private static final JobOptions OPTIONS =
            new JobOptions(FOLDER, Settings.DEFAULT.withEnvironment(name -> null), Map.of(), 1, FOLDER, FOLDER);

    private ScriptFuzzer() {}

    /** Writes the scripts of the tests to a folder as seeds, also without the statements that name files. */
    public static void main(String[] folder) throws IOException {
        for (ScriptCase test : ScriptCase.allUnder(Path.of("engine/src/test/scripts"))) {
            String script = test.joined("script");
            String bindable = STATEMENT_END
                    .splitAsStream(script.replaceAll("(?s)OUTPUT (.*?)\\s+TO .*?;", "@result = $1;"))
                    .filter(UNSAFE.asPredicate().negate())
                    .collect(Collectors.joining());
            for (String seed : List.of(script, bindable)) {
                Files.writeString(Path.of(folder[0], "seed" + seed.hashCode()), seed);
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String script = new String(input, UTF_8);
        List<String> mistakes = syntaxErrors("\n" + script);
        assertThat(syntaxErrors("/* 😀 */\n" + script)).isEqualTo(mistakes);
        if (mistakes.isEmpty() && !UNSAFE.matcher(script).find()) {
            assertThat(ENGINE.newJob("job.usql", script, OPTIONS).check().diagnostics())
                    .noneMatch(mistake -> mistake.render().contains("nests too deeply"));
        }
    }

    private static List<String> syntaxErrors(String text) {
        var script = new Script("job.usql", text);
        return ScriptParser.parse(script).errors().stream()
                .map(error -> script.placeOf(error.span()) + error.problem() + script.excerpt(error.span()))
                .toList();
    }
}
