package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeJsonTest {
    private final Sandbox sandbox;

    LargeJsonTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'s':'LONG','n':1}\n{'n':2}\n",
                "{'s':'LONG',\n'n':1}\n{'n':\n2}\n",
                "{'s':'LONG','n':1}{'n':2}",
                "[{'s':'\u2028LONG','n':1},{'n':2}]"
            })
    void theLayoutIsFoundBehindALongFirstRecord(String text) throws IOException {
        sandbox.write("in.json", text.replace('\'', '"').replace("LONG", "x".repeat(100_000)));
        assertThat(sandbox.peekedColumns("in.json")).startsWith("s string, n ");
        sandbox.succeed(RunMode.ONE_AU, """
                OUTPUT (EXTRACT n int FROM "in.json" USING Extractors.Json()) TO "out.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("out.csv")).containsExactly("1", "2");
    }

    private static String nested(int levels) {
        return "{\"a\":".repeat(levels) + "1" + "}".repeat(levels);
    }

    @Test
    void aRecordMayNestToTheLimit() throws IOException {
        sandbox.write("in.json", nested(1000));
        assertThat(sandbox.peekedColumns("in.json")).contains("a.a.a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "[%s]"})
    void aRecordPastTheLimitIsRefused(String layout) throws IOException {
        sandbox.write("in.json", layout.replace("%s", nested(1001)));
        assertThat(sandbox.failureOf("a string", "in.json", "Json()"))
                .contains("is past a limit", "nesting depth (1001) exceeds the maximum allowed (1000)");
    }
}
