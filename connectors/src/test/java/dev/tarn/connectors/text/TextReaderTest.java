package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.store.MemoryStore;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.result.ScanReport;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random tables in random dialects, cut into splits at every size, against univocity. */
class TextReaderTest {
    private static final List<String> PIECES =
            List.of("a", "bc", "0123456789", " ", "é", "表", "😀", "\t", "\u0001", "§", "¢", "-");

    @TempDir
    Path scratch;

    private record Sample(TextFormat format, int fields, String lineBreak, String text) {
        static Sample random(SplittableRandom random) {
            var format = new TextFormat(",\t|§".charAt(random.nextInt(4)), random.nextInt(4) > 0, null);
            int fields = random.nextInt(2, 6);
            String lineBreak = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
            double quoted = format.quoting() ? Math.pow(random.nextDouble(), 3) : 0;
            var text = new StringBuilder();
            for (int row = random.nextInt(60); row > 0; row--) {
                for (int field = 0; field < fields; field++) {
                    text.append(field == 0 ? "" : format.delimiter());
                    text.append(field(random, format, lineBreak, random.nextDouble() < quoted));
                }
                text.append(lineBreak.repeat(random.nextInt(20) == 0 ? 2 : row == 1 ? random.nextInt(2) : 1));
            }
            return new Sample(format, fields, lineBreak, text.toString());
        }

        private static String field(SplittableRandom random, TextFormat format, String lineBreak, boolean quoted) {
            String delimiter = format.delimiter();
            var value = new StringBuilder();
            for (int piece = random.nextInt(5); piece > 0; piece--) {
                if (quoted && random.nextBoolean()) {
                    value.append(List.of("\"\"", delimiter, lineBreak).get(random.nextInt(3)));
                } else if (!quoted && random.nextInt(30) == 0 && (!value.isEmpty() || !format.quoting())) {
                    value.append('"');
                } else {
                    value.append(PIECES.get(random.nextInt(PIECES.size())).replace(delimiter, "x"));
                }
            }
            return quoted ? "\"" + value + "\"" : value.toString();
        }

        List<List<String>> byUnivocity() {
            var settings = new CsvParserSettings();
            settings.getFormat().setDelimiter(format.delimiter());
            settings.getFormat().setLineSeparator(lineBreak);
            settings.getFormat().setQuote(format.quoting() ? '"' : '\uFFFF');
            settings.getFormat().setQuoteEscape(format.quoting() ? '"' : '\uFFFF');
            settings.setNormalizeLineEndingsWithinQuotes(false);
            settings.trimValues(false);
            settings.setSkipBitsAsWhitespace(false);
            settings.setNullValue("");
            settings.setEmptyValue("");
            settings.setInputBufferSize(1 << 16);
            return new CsvParser(settings)
                    .parseAll(new StringReader(text)).stream().map(List::of).toList();
        }
    }

    private record Read(List<List<String>> rows, ScanReport report) {}

    private Read read(byte[] file, TextFormat format, int fields, VertexInput.Split split, Tuning tuning)
            throws IOException {
        var plan = new Plan.Extract(Collections.nCopies(fields, new Field("column", Type.STRING)), format);
        List<List<String>> rows = new ArrayList<>();
        try (var workspace = new Workspace(
                new SpillArea(scratch, new MemoryPool(1 << 30), true),
                tuning,
                new EvaluationContext(0, 0),
                () -> false)) {
            var reporter = new ScanReporter(plan.options(), (bucket, block, length) -> {});
            var source = new StoredSource(split.file(), new MemoryStore(file), workspace);
            TextReader.read(
                    format,
                    new Scan(
                            plan,
                            split,
                            source,
                            reporter,
                            batch -> IntStream.range(0, batch.rows())
                                    .forEach(row -> rows.add(IntStream.range(0, fields)
                                            .mapToObj(field -> batch.column(field)
                                                    .appendTo(new Bytes(), row)
                                                    .toString())
                                            .toList()))));
            return new Read(rows, reporter.report());
        }
    }

    private static VertexInput.Split whole(byte[] file) {
        return VertexInput.Split.whole(new InputFile("t", "t", file.length, ""));
    }

    @Test
    void splitsOfAnySizeGiveUnivocitysRowsAndTrueLineCounts() throws IOException {
        int guesses = 0;
        int wrongGuesses = 0;
        for (int seed = 0; seed < 1500; seed++) {
            var random = new SplittableRandom(seed);
            Sample sample = Sample.random(random);
            byte[] file = sample.text().getBytes(UTF_8);
            var tuning = new Tuning(random.nextInt(1, 40), (int) Math.pow(5000, random.nextDouble()), 0, 0, 0, true);
            int splitBytes = (int) Math.pow(3000, random.nextDouble()) + 3;
            List<List<String>> rows = new ArrayList<>();
            long nextRow = 0;
            long lines = 0;
            for (int start = 0; start < file.length; start += splitBytes) {
                var split = new VertexInput.Split(whole(file).file(), start, start + splitBytes, start == 0);
                Read read = read(file, sample.format(), sample.fields(), split, tuning);
                // A buffer of a few bytes shows too little to guess from.
                int informed = tuning.readBytes() > 200 ? 1 : 0;
                guesses += informed;
                if (read.report().start() != nextRow) {
                    wrongGuesses += informed;
                    read = read(file, sample.format(), sample.fields(), split.startingAt(nextRow), tuning);
                }
                assertThat(read.report().badRows()).as("seed %d", seed).isEmpty();
                rows.addAll(read.rows());
                nextRow = read.report().end();
                lines += read.report().lines();
            }
            assertThat(rows).as("seed %d", seed).isEqualTo(sample.byUnivocity());
            assertThat(lines)
                    .as("seed %d", seed)
                    .isEqualTo(sample.text().lines().count());
        }
        assertThat(wrongGuesses).isBetween(1, guesses / 20);
    }

    @Test
    void anyBytesGiveTheSameVerdictWhateverTheBufferSize() throws IOException {
        var format = new TextFormat(',', true, null);
        for (int seed = 0; seed < 2000; seed++) {
            var random = new SplittableRandom(seed);
            var text = new StringBuilder();
            random.ints(random.nextInt(150), 0, 9).forEach(index -> text.append("aa,,\"\n\n\r\t".charAt(index)));
            byte[] file = text.toString().getBytes(UTF_8);
            int fields = random.nextInt(1, 4);
            ScanReport small = read(
                            file, format, fields, whole(file), new Tuning(2, random.nextInt(1, 30), 0, 0, 0, true))
                    .report();
            assertThat(small)
                    .as("seed %d", seed)
                    .isEqualTo(read(file, format, fields, whole(file), Tuning.DEFAULT)
                            .report());
        }
    }

    @ParameterizedTest
    @CsvSource({"'', longer than the limit of 64 MB", "'\"\n', does not end with a quote"})
    void anEndlessRowIsRefusedAtTheLimit(String start, String cause) throws IOException {
        byte[] file = new byte[Limits.ROW_BYTES + 1000];
        Arrays.fill(file, (byte) 'x');
        System.arraycopy(start.getBytes(UTF_8), 0, file, 0, start.length());
        ScanReport report = read(file, new TextFormat(',', true, null), 1, whole(file), Tuning.DEFAULT)
                .report();
        assertThat(report.badRows().get(0).cause()).contains(cause);
    }

    @Test
    void theSearchForAHeaderEndsAtAnEndlessRow() {
        var rows = new LooseRows(new InfiniteCircularInputStream(new byte[] {'x'}), TextFormat.CSV.dialect());
        assertThatThrownBy(rows::next).hasMessageContaining("longer than the limit of 64 MB");
    }

    @Test
    void utf8IsValidExactlyWhenTheJdkDecodesIt() {
        var random = new SplittableRandom(1);
        int[] edges = {0x41, 0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5};
        for (int trial = 0; trial < 100_000; trial++) {
            int length = random.nextInt(20);
            byte[] bytes = new byte[length + Words.SLACK];
            for (int at = Math.max(0, length - 4); at < bytes.length; at++) {
                bytes[at] = (byte) edges[random.nextInt(edges.length)];
            }
            boolean decodes = !new String(bytes, 0, length, UTF_8).contains("\uFFFD");
            assertThat(Utf8.isValid(bytes, 0, length)).isEqualTo(decodes);
        }
    }
}
