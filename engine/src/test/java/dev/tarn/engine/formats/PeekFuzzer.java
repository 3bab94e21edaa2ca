package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.peek.Peek;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.lang3.ArrayUtils;

/** A target for {@code fuzz/run}: any bytes give rows, or a failure that blames the file. The first chooses its name. */
public final class PeekFuzzer {
    private static final Sandbox SANDBOX =
            new Sandbox(Path.of("fuzz/target/PeekFuzzer/sandbox").toAbsolutePath());
    private static final List<String> NAMES =
            List.of("in.parquet", "in.avro", "in.json", "in.csv", "in.csv.zst", "in.xlsx", "in.tar");
    private static final String ROWS = """
            SELECT i AS id, 'row, ' || i AS text, i / 4 AS part, DATE '2020-01-02' + i::INTEGER AS day, [{'a': i}] AS nested
            FROM range(12) r(i)""";

    private PeekFuzzer() {}

    /** Writes a seed for each name to a folder. */
    public static void main(String[] folder) throws IOException {
        for (String name : NAMES) {
            Path file = SANDBOX.root().resolve(name);
            if (name.endsWith(".tar")) {
                try (var tar = new TarArchiveOutputStream(Files.newOutputStream(file))) {
                    Path entry = file.resolveSibling("in.csv");
                    tar.putArchiveEntry(new TarArchiveEntry(entry, "a/in.csv"));
                    Files.copy(entry, tar);
                    tar.closeArchiveEntry();
                }
            } else {
                SANDBOX.query(
                        RunMode.ONE_AU.newEngine(),
                        SANDBOX.options(1, SANDBOX.settings()),
                        "COPY (" + ROWS + ") TO '" + name + "'",
                        List.of());
            }
            Files.write(Path.of(folder[0], name), ArrayUtils.addFirst(Files.readAllBytes(file), (byte)
                    NAMES.indexOf(name)));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length == 0) {
            return;
        }
        String name = NAMES.get(Math.floorMod(input[0], NAMES.size()));
        try {
            Peek peek = SANDBOX.peek(SANDBOX.write(name, Arrays.copyOfRange(input, 1, input.length)));
            assertThat(peek.rows()).allMatch(row -> row.size() == peek.columns().size());
        } catch (JobFailure refusal) {
            assertThat(refusal.problem().fault()).as(refusal.getMessage()).isEqualTo(Problem.Fault.USER);
        }
    }
}
