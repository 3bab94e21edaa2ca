package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Bytes;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.host.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With enough AUs, a zstd, bzip2 or xz file of several frames or blocks is read by many vertices. */
@Tag("slow")
public class SplitFramesTest {
    /** Its splits are shorter than some of the frames. */
    public static final Tuning TUNING = new Tuning(512, 16 << 10, 200_000, 1 << 20, 1 << 20, true);

    public static final String COPY = """
            OUTPUT (EXTRACT id int, text string FROM "%s" USING Extractors.Csv()) TO "out.csv" USING Outputters.Csv();""";

    /** Too much for a small file even when it is packed. Some rows have line breaks in quotes, which fool a guess. */
    public static final byte[] ROWS = rows();

    private static final int NOT_INSTALLED = 127;

    private final Sandbox sandbox;

    SplitFramesTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private static byte[] rows() {
        var random = new Random(1);
        return IntStream.range(0, 80_000)
                .mapToObj(row -> row + ",\"" + (row % 7 == 0 ? "1,é\n2,b\n" : "") + Long.toHexString(random.nextLong())
                        + Long.toHexString(random.nextLong()) + "\"\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    /** The rows in so many streams of the compression that the name ends in. */
    public static byte[] packed(String name, int streams) throws IOException {
        byte[][] parts = new byte[streams][];
        for (int part = 0; part < streams; part++) {
            parts[part] = Packed.as(
                    name, Arrays.copyOfRange(ROWS, ROWS.length * part / streams, ROWS.length * (part + 1) / streams));
        }
        return Bytes.concat(parts);
    }

    public static void assertCopied(Sandbox sandbox, JobReport report) throws IOException {
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        assertThat(sandbox.lines("out.csv")
                        .equals(new String(ROWS, UTF_8).lines().toList()))
                .isTrue();
    }

    public static void assertSplit(Sandbox sandbox, JobReport report) throws IOException {
        assertCopied(sandbox, report);
        assertThat(report.stages().get(0).name()).isEqualTo("SV1_Survey");
        assertThat(report.stages().get(1).vertices()).isGreaterThan(1);
    }

    public static Engine newEngine() {
        return new Engine(new MemoryBudget(1 << 28), TUNING, RunMode::overTheWire);
    }

    private JobReport copy(String name, byte[] stored, int au) throws IOException {
        sandbox.write(name, stored);
        return sandbox.run(newEngine(), au, COPY.formatted(name));
    }

    private byte[] madeBy(String command) throws IOException {
        Process process = new ProcessBuilder("sh", "-c", command + " -c rows.csv")
                .directory(sandbox.write("rows.csv", ROWS).getParent().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        byte[] stored = process.getInputStream().readAllBytes();
        int status = process.onExit().join().exitValue();
        assumeTrue(status != NOT_INSTALLED, command + " is not installed");
        assertThat(status).isZero();
        return stored;
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.zst", "in.bz2", "in.xz"})
    void joinedStreamsAreSplitAndNoGuessAtAFrameIsWrong(String name) throws IOException {
        byte[] stored = packed(name, 7);
        JobReport report = copy(name, stored, 4);
        assertSplit(sandbox, report);
        assertThat(report.stages().get(0).attempts())
                .isEqualTo(report.stages().get(0).vertices());
        assertThat(report.stages().get(1).vertices()).isEqualTo(7);
        assertThat(report.bytesRead()).isEqualTo(stored.length);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pzstd -1 -p2",
                "bzip2",
                "bzip2 -1",
                "pbzip2 -b3",
                "xz -0 -T2",
                "xz -0 --block-size=300000 --check=none"
            })
    void whatTheToolsWriteInSeveralFramesIsSplitUnderAnyName(String command) throws IOException {
        assertSplit(sandbox, copy("in.csv", madeBy(command), 4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "zstd -T2 --no-content-size", "xz -0 -T1"})
    void oneFrameIsNeitherSurveyedNorSaidToBeDivisible(String command) throws IOException {
        JobReport report = copy("in.csv", madeBy(command), 4);
        assertCopied(sandbox, report);
        assertThat(report.stages()).hasSize(1);
        assertThat(report.stages().get(0).vertexTimes()).allMatch(time -> time.parts() == 1);
    }

    @Test
    void adviceKnowsThatAFileCanBeCutOnlyBetweenItsFrames() throws IOException {
        byte[] frame = Packed.as(
                "in.zst",
                Bytes.concat(
                        ROWS, new String(ROWS, UTF_8).toUpperCase(Locale.ROOT).getBytes(UTF_8)));
        JobReport report = copy("in.zst", Bytes.concat(frame, frame, frame), 1);
        assertThat(report.stages().get(0).vertexTimes().get(0).parts()).isEqualTo(3);
    }

    @Test
    void aFrameInsideASkippableOneIsNotTakenForTheFilesOwn() throws IOException {
        byte[] frames = packed("in.zst", 20);
        byte[] skip = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0x184D2A50)
                .putInt(frames.length)
                .array();
        JobReport report = copy("in.zst", Bytes.concat(skip, frames, frames), 4);
        assertSplit(sandbox, report);
        assertThat(report.stages().get(0).attempts())
                .isGreaterThan(report.stages().get(0).vertices());
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.zst", "in.xz"})
    void anEntryOfATarArchiveIsSplit(String name) throws IOException {
        assertSplit(sandbox, copy("in.tar", Packed.tar(Map.of(name, packed(name, 5))), 4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pzstd -1 -p2", "bzip2 -1", "xz -0 -T2"})
    void aCutAChangeOrMoreBytesFailTheJob(String command) throws IOException {
        byte[] stored = madeBy(command);
        assertThat(failureOf(Arrays.copyOf(stored, stored.length * 9 / 10))).contains("in.csv): it is truncated");
        assertThat(failureOf(Bytes.concat(stored, ROWS))).contains("in.csv): it is damaged");
        for (int at : List.of(stored.length / 3, stored.length - 3)) {
            byte[] changed = stored.clone();
            changed[at] ^= 4;
            assertThat(failureOf(changed)).contains("in.csv): it is damaged");
        }
    }

    private String failureOf(byte[] stored) throws IOException {
        JobReport report = copy("in.csv", stored, 4);
        assertThat(Files.exists(sandbox.root().resolve("out.csv"))).isFalse();
        return Sandbox.messages(report.diagnostics());
    }
}
