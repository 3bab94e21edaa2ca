package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.config.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StandardStreamsTest {
    private static final String COPY =
            "OUTPUT (EXTRACT n int FROM \"-\" USING Extractors.%s()) TO \"-\" USING Outputters.%s();";

    private final Sandbox sandbox;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    StandardStreamsTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private String run(RunMode mode, Settings settings, StandardStreams streams, String script) throws IOException {
        var options = new JobOptions(sandbox.root(), settings, Map.of(), mode.au(), sandbox.spill(), sandbox.home());
        JobReport report = mode.newEngine()
                .newJob("job.usql", script, options.withStreams(streams))
                .run();
        sandbox.assertTidy();
        return Sandbox.messages(report.diagnostics());
    }

    @Test
    void sqlReadsAndWritesAPipe() throws IOException {
        var streams = StandardStreams.of(new ByteArrayInputStream("n;s\n1;a\n2;b\n".getBytes(UTF_8)), printed);
        JobReport report = sandbox.query(
                RunMode.ONE_AU.newEngine(),
                sandbox.options(1, sandbox.settings()).withStreams(streams),
                "COPY (SELECT s FROM '-' WHERE n = (SELECT max(n) FROM read_csv('-'))) TO '-' (FORMAT json)",
                new ArrayList<>());
        assertThat(report.diagnostics()).isEmpty();
        assertThat(printed.toString(UTF_8)).isEqualTo("{\"s\":\"b\"}\n");
    }

    private String pipe(RunMode mode, byte[] input, String script) throws IOException {
        printed.reset();
        return run(mode, sandbox.settings(), StandardStreams.of(new ByteArrayInputStream(input), printed), script);
    }

    private String pipe(String input, String script) throws IOException {
        return pipe(RunMode.SEVERAL_AUS, input.getBytes(UTF_8), script);
    }

    @ParameterizedTest
    @EnumSource
    void everyFormatGoesThroughAPipe(RunMode mode) throws IOException {
        String rows = IntStream.range(0, 500).mapToObj(n -> n + "\r\n").collect(Collectors.joining());
        byte[] data = Packed.as("gz", rows.getBytes(UTF_8));
        String from = "Csv";
        for (String to : List.of("Json", "Parquet", "Avro", "Csv")) {
            assertThat(pipe(mode, data, COPY.formatted(from, to))).isEmpty();
            data = printed.toByteArray();
            from = to;
        }
        assertThat(printed.toString(UTF_8)).isEqualTo(rows);
        assertThat(sandbox.root()).isEmptyDirectory();
    }

    @Test
    void eachExtractGetsAllOfTheInput() throws IOException {
        assertThat(pipe("1\n2\n", COPY.formatted("Csv", "Csv") + """
                OUTPUT (EXTRACT s string FROM "-" USING Extractors.Csv()) TO "./-" USING Outputters.Csv();""")).isEmpty();
        assertThat(printed.toString(UTF_8).lines()).containsExactly("1", "2");
        assertThat(sandbox.lines("-")).containsExactly("\"1\"", "\"2\"");
    }

    @Test
    void aJobThatFailsPrintsNothing() throws IOException {
        assertThat(pipe("1\n".repeat(200_000) + "x\n", COPY.formatted("Csv", "Csv")))
                .contains("standard input", "200001");
        assertThat(printed.size()).isZero();

        assertThat(pipe("0\n", COPY.formatted("Csv", "Csv") + """
                @r = EXTRACT n int FROM "-" USING Extractors.Csv();
                OUTPUT (SELECT 1 / n AS m FROM @r) TO "out.csv" USING Outputters.Csv();""")).contains("zero");
        assertThat(printed.size()).isZero();
    }

    @Test
    void anOutputThatCannotBePrintedFailsTheJob() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        var streams = StandardStreams.of(new ByteArrayInputStream(new byte[] {'1'}), closed);
        assertThat(run(RunMode.ONE_AU, sandbox.settings(), streams, COPY.formatted("Csv", "Csv")))
                .contains("Cannot write standard output");
    }

    @Test
    void onlyOneOutputIsPrinted() throws IOException {
        assertThat(pipe("1", COPY.formatted("Csv", "Csv").repeat(2))).contains("already writes standard output");
        assertThat(pipe("1", COPY.formatted("Csv", "Csv").replaceFirst("\\(\\)", "(rejects:\"-\")")))
                .contains("own rows can go to standard output");
    }

    @Test
    void aJobWithNoStreamsSaysWhy() throws IOException {
        String script = COPY.formatted("Csv", "Csv");
        assertThat(run(RunMode.ONE_AU, sandbox.settings(), StandardStreams.NONE, script))
                .contains("is standard input, but", "is standard output, but", "JobOptions.withStreams");
        var streams = StandardStreams.of(InputStream.nullInputStream(), printed);
        assertThat(run(RunMode.ONE_AU, sandbox.settings().confined(Set.of()), streams, script))
                .contains("a job on a service has none");
    }
}
