package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.file.Dialect;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.type.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Reads rows one at a time, whatever fields they have, and cuts each off just past the limit on columns. */
public final class LooseRows {
    public static final List<String> COMMON_DELIMITERS = List.of(",", "\t", ";", "|");

    private static final int MOST_FIELDS = Limits.COLUMNS + 1;
    private static final Tuning ONE_ROW = Tuning.DEFAULT.withBatchRows(1).withReadBytes(4 << 10);

    private final CsvScanner scanner;

    /**
     * A row as it is written.
     *
     * @param line counted from 0
     * @param fields in their quotes. A blank line has one.
     * @param lineBreaks inside its fields
     * @param isBroken whether a quote in it is not closed, so that its fields are not known
     */
    public record Row(long line, String text, List<String> fields, int lineBreaks, boolean isBroken) {
        public boolean isLooseIn(Dialect dialect) {
            return dialect.looseQuotes() && fields.stream().anyMatch(dialect::isLoose);
        }
    }

    public LooseRows(InputStream utf8, Dialect dialect) {
        scanner = new CsvScanner(utf8, 0, dialect, MOST_FIELDS, ONE_ROW, CsvScanner.Faults.IGNORED);
    }

    /** Of text that is no longer than a row may be. */
    public static List<Row> of(byte[] utf8, int from, int to, Dialect dialect, int most) {
        var reader = new LooseRows(new ByteArrayInputStream(utf8, from, to - from), dialect);
        return Stream.generate(() -> Uncheck.get(reader::next))
                .limit(most)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    public Optional<Row> next() throws IOException {
        int count = scanner.skipRow();
        if (count < 0) {
            return Optional.empty();
        }
        CsvScanner.Passed row = scanner.passed();
        String text = text(row.from(), row.to());
        List<String> fields = new ArrayList<>();
        for (int field = 0; field < Math.min(count, MOST_FIELDS) && !row.isBroken(); field++) {
            fields.add(text(scanner.start(0, field), scanner.end(0, field)));
        }
        return Optional.of(
                new Row(row.line(), text, row.isBroken() ? List.of(text) : fields, row.lineBreaks(), row.isBroken()));
    }

    /** How much of the text has been passed. */
    public long offset() {
        return scanner.offset();
    }

    private String text(int from, int to) {
        return new String(scanner.bytes(), from, to - from, UTF_8);
    }
}
