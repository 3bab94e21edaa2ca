package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    private static final Sandbox SANDBOX =
            new Sandbox(Path.of("fuzz/target/ScriptFuzzer/sandbox").toAbsolutePath());

    private ScriptFuzzer() {}

    /** Writes the scripts of the tests to a folder as seeds, also without the statements that name files. */
    public static void main(String[] folder) throws IOException {
        Path scripts = Path.of("engine/src/test/scripts");
        for (String file : Sandbox.filesUnder(scripts)) {
            for (ScriptCase test : ScriptCase.parse(Files.readString(scripts.resolve(file)))) {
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
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String script = new String(input, UTF_8);
        assertThat(syntaxErrors("/* 😀 */\n" + script)).isEqualTo(syntaxErrors("\n" + script));
        if (!UNSAFE.matcher(script).find()) {
            assertThat(SANDBOX.job(ENGINE, 1, script).check().diagnostics())
                    .allSatisfy(mistake -> assertThat(mistake.render()).doesNotContain("nests too deeply"));
        }
    }

    private static String syntaxErrors(String script) throws IOException {
        return Sandbox.messages(SANDBOX.job(ENGINE, 1, script).checkSyntax().diagnostics());
    }
}
