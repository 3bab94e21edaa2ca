package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.text.Delimiters;
import dev.tarn.connectors.text.LooseRows;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.format.Utf8Input;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Infers how delimited text is to be read. */
public final class TextInference {
    /** Shared by the first few files of a sample. */
    private static final int SAMPLE_BYTES = 128 << 10;

    private static final int LEAST_SAMPLE_BYTES = 32 << 10;

    private static final int MOST_BYTES_FOR_DATE_ORDER = 8 << 20;
    private static final int LEAST_SAMPLE_ROWS = 30;
    private static final int ORDINARY_ROWS_KEPT = 40;
    private static final int TELLING_ROWS_KEPT = 60;

    private final InferenceRequest request;
    private final TextFormat given;
    private final FileSample files;
    private final ValueShapes shapes;
    private final DialectSearch search;
    private Optional<DialectSearch.Found> found = Optional.empty();
    private Optional<String> rivalDelimiter = Optional.empty();
    private boolean delimitersDiffer;

    private TextInference(InferenceRequest request, TextFormat given, FileSample files) {
        this.request = request;
        this.given = given;
        this.files = files;
        shapes = new ValueShapes(given, request.reading().culture(), false);
        search = new DialectSearch(request, given.dialect(), shapes);
    }

    public static InferredSchema of(InferenceRequest request, TextFormat given, FileSample files) {
        // A row of another width is a stray line too, unless the script asks for padding.
        boolean isStrict = !request.leavesOpen(InferenceRequest.Choice.STRAY_LINES);
        return new TextInference(
                        isStrict ? request.settling(InferenceRequest.Choice.SHORT_ROWS) : request, given, files)
                .infer();
    }

    /** The start of the first file chooses a dialect. If later rows do not fit that, they have their say, and all is read again. */
    private InferredSchema infer() {
        var pass = new Pass();
        files.forEach(pass::read);
        if (pass.firstBroken.isPresent() || pass.hasOddRows) {
            Dialect first = found.orElseThrow().dialect();
            found = Optional.of(new DialectSearch(
                            request.settling(InferenceRequest.Choice.DELIMITER),
                            given.dialect().withDelimiter(first.delimiter()),
                            shapes)
                    .in(pass.evidence.toString().getBytes(UTF_8), true, 0));
            if (!found.orElseThrow().dialect().equals(first)) {
                pass = new Pass();
                files.forEach(pass::read);
            }
        }
        return schemaOf(pass);
    }

    private InferredSchema schemaOf(Pass pass) {
        Dialect dialect = found.map(DialectSearch.Found::dialect).orElse(given.dialect());
        TableInference.Result table = pass.table.result(
                files,
                dialect.delimiter().equals(";") ? ColumnTypes.Leeway.STRAYS_AND_POINTS : ColumnTypes.Leeway.STRAYS,
                dialect.comment().isEmpty(),
                pass.hasQuotes);
        List<InferenceWarning> warnings = new ArrayList<>(table.warnings());
        pass.firstBroken.ifPresent(place -> warnings.add(InferenceWarning.of(
                place + " has a quote that is not closed, so it is a bad row.", Terms.SET_ROWS_ASIDE)));
        pass.firstLoose
                .filter(place -> !given.dialect().looseQuotes())
                .ifPresent(place -> warnings.add(InferenceWarning.of(
                        place
                                + " has quotes inside a quoted field that are not doubled. They are taken for part of its text.",
                        Wording.of(
                                "If such rows are bad, add ",
                                option("looseQuotes", false),
                                ". If not, add ",
                                option("looseQuotes", true),
                                "."))));
        if (found.filter(DialectSearch.Found::mayHaveQuotes).isPresent()) {
            warnings.add(InferenceWarning.of(
                    "Quotes are taken for ordinary text, but could join several lines into one row.",
                    Wording.of(
                            "Say which they are, with ",
                            option("quoting", false),
                            " or ",
                            option("quoting", true),
                            ".")));
        }
        if (rivalDelimiter.isPresent()) {
            Wording taken = Delimiters.literalOf(dialect.delimiter());
            Wording rival = Delimiters.literalOf(rivalDelimiter.orElseThrow());
            warnings.add(InferenceWarning.of(
                    "The delimiter is taken to be " + taken.usql() + ", but could be " + rival.usql() + ".",
                    Wording.of(
                            "Say which it is, with ",
                            option("delimiter", taken),
                            " or ",
                            option("delimiter", rival),
                            ".")));
        }
        List<String> reasons = new ArrayList<>(table.reasons());
        if (dialect.trimSpaces() && !given.dialect().trimSpaces()) {
            reasons.add("Spaces stand around the fields, and are not part of them.");
        }
        ReadOptions reading = pass.hasBlankFields && !dialect.trimSpaces() ? withBlanksAsNulls(table) : table.reading();
        if (delimitersDiffer && reading.header() == ReadOptions.Header.NONE) {
            throw JobFailure.user(
                    "These files have different delimiters, and no headers.",
                    Wording.of("Read each kind with ", Terms.AN_EXTRACT, " of its own."));
        }
        return new InferredSchema(
                table.columns(),
                table.types()
                        .spellings()
                        .with(table.comment().isEmpty() ? dialect : dialect.withComment(table.comment())),
                delimitersDiffer ? reading.with(ReadOptions.Header.WITH_ANY_DELIMITER, reading.table()) : reading,
                reasons,
                warnings);
    }

    /** A reader takes only an empty field for null, unless it is told more. */
    private static ReadOptions withBlanksAsNulls(TableInference.Result table) {
        TableOptions options = table.reading().table();
        for (InferredSchema.Column column : table.columns()) {
            if (column.type().kind() != Kind.STRING && column.narrowest().nullable()) {
                options = options.withNull(column.name(), " ");
            }
        }
        return table.reading().with(table.reading().header(), options);
    }

    /** One reading of all the files. */
    private final class Pass {
        final TableInference table = new TableInference(shapes, request);

        /** The first rows, and those that may speak for another dialect. */
        final StringBuilder evidence = new StringBuilder();

        Optional<String> firstBroken = Optional.empty();
        Optional<String> firstLoose = Optional.empty();
        boolean hasOddRows;
        boolean hasQuotes;
        boolean hasBlankFields;
        int ordinaryRows;
        int quotedRows;
        int oddRows;

        void read(FileSource source) throws IOException {
            try (InputStream stored = source.openStart()) {
                InputStream text = Utf8Input.of(stored, given.charset()).stream();
                int sampleBytes = Math.max(LEAST_SAMPLE_BYTES, SAMPLE_BYTES / files.size());
                byte[] start = text.readNBytes(sampleBytes);
                boolean isWhole = start.length < sampleBytes;
                String first = checked(start, isWhole);
                if (!first.isBlank()) {
                    Dialect dialect = dialectOf(start, first, isWhole);
                    var rows = new LooseRows(new SequenceInputStream(new ByteArrayInputStream(start), text), dialect);
                    // A short file's end may have a footer, and a short set needs no assumptions.
                    boolean readsAll = files.wantsAllRows() || (isWhole && (files.hasAllFiles() || ordinaryRows == 0));
                    table.add(
                            source.file().name(),
                            new Rows(source, rows, dialect, readsAll ? Long.MAX_VALUE : sampleBytes));
                }
            }
        }

        private String checked(byte[] start, boolean isWhole) throws UnreadableFile {
            String text = new String(start, UTF_8);
            // The sample may end inside a character.
            int end = start.length;
            while (!isWhole && end > 0 && start[end - 1] < 0) {
                end--;
            }
            // Decoding has replaced whatever was not valid, but the text may have that character too.
            boolean isValid = text.indexOf('\uFFFD') < 0
                    || Utf8.isValid(new Bytes().append(start).array(), 0, end);
            if (!isValid || text.contains(Utf8.INVALID)) {
                throw new UnreadableFile(
                        "it is not valid " + given.charset(),
                        Wording.of(
                                "Name its encoding",
                                new Wording(": for tarn peek as in --encoding windows-1252, and in a script", ","),
                                " as in ",
                                Terms.encoding("windows-1252"),
                                "."));
            }
            return text;
        }

        /** A later file has its own only if it plainly lacks the first one's delimiter, and a header may tell of it. */
        private Dialect dialectOf(byte[] start, String text, boolean isWhole) {
            if (found.isEmpty()) {
                found = Optional.of(search.in(start, isWhole, request.reading().skipRows()));
                rivalDelimiter = found.orElseThrow().rival();
            }
            Dialect usual = found.orElseThrow().dialect();
            if (!request.leavesOpen(InferenceRequest.Choice.DELIMITER)
                    || text.lines().findFirst().orElse("").contains(usual.delimiter())) {
                return usual;
            }
            String own = search.in(start, isWhole, request.reading().skipRows())
                    .dialect()
                    .delimiter();
            boolean differs =
                    !own.equals(usual.delimiter()) && text.contains(own) && LooseRows.COMMON_DELIMITERS.contains(own);
            delimitersDiffer |= differs;
            return differs ? usual.withDelimiter(own) : usual;
        }

        private final class Rows implements TableRow.Source {
            private final FileSource source;
            private final LooseRows rows;
            private final Dialect dialect;
            private final long mostBytes;
            private long count;
            private int fields;
            private boolean followsGap;
            private boolean isCutShort;

            Rows(FileSource source, LooseRows rows, Dialect dialect, long mostBytes) {
                this.source = source;
                this.rows = rows;
                this.dialect = dialect;
                this.mostBytes = mostBytes;
            }

            @Override
            public Optional<TableRow> next() throws IOException {
                while (!isCutShort) {
                    source.workspace().checkCancelled();
                    boolean hasEnough = mostBytes < Long.MAX_VALUE
                            && count > request.reading().skipRows() + LEAST_SAMPLE_ROWS
                            && (rows.offset() >= mostBytes || table.isSettled())
                            && (rows.offset() >= MOST_BYTES_FOR_DATE_ORDER || !table.awaitsDateOrder());
                    Optional<LooseRows.Row> next = rows.next();
                    isCutShort = hasEnough && next.isPresent();
                    if (next.isEmpty() || isCutShort) {
                        break;
                    }
                    Optional<TableRow> row =
                            count++ < request.reading().skipRows() ? Optional.empty() : rowOf(next.orElseThrow());
                    if (row.isPresent()) {
                        return row;
                    }
                }
                return Optional.empty();
            }

            private Optional<TableRow> rowOf(LooseRows.Row row) {
                if (row.fields().size() == 1 && row.text().isBlank()) {
                    followsGap = true;
                    return Optional.empty();
                }
                if (!dialect.comment().isEmpty() && row.text().startsWith(dialect.comment())) {
                    return Optional.empty();
                }
                keepAsEvidence(row);
                if (row.isBroken() && !row.text().startsWith("#")) {
                    firstBroken = firstBroken.or(() -> Optional.of(source.file().name() + ":" + (row.line() + 1)));
                    return Optional.empty();
                }
                if (firstLoose.isEmpty() && row.isLooseIn(dialect)) {
                    firstLoose = Optional.of(source.file().name() + ":" + (row.line() + 1));
                }
                List<String> cells = new ArrayList<>(row.fields().size());
                for (String field : row.fields()) {
                    String cell = dialect.bare(field);
                    // Spaces are padding, but a line break in quotes is there on purpose.
                    boolean isLineBreak = cell.isEmpty() && field.contains("\n");
                    hasBlankFields |= cell.isEmpty() && !isLineBreak && field.contains(" ");
                    cells.add(isLineBreak ? "\n" : cell);
                }
                var found = new TableRow(row.line(), row.text(), cells, followsGap);
                followsGap = found.filled() == 0;
                return Optional.of(found);
            }

            private void keepAsEvidence(LooseRows.Row row) {
                boolean isQuoted = row.text().indexOf(dialect.quote()) >= 0;
                boolean isOdd = row.isBroken()
                        || row.isLooseIn(dialect)
                        || (isQuoted && (row.lineBreaks() > 0 || row.fields().size() != fields));
                hasQuotes |= isQuoted;
                hasOddRows |= isOdd && ordinaryRows > 0;
                fields = isOdd && ordinaryRows > 0 ? fields : row.fields().size();
                boolean isKept = (isOdd && ordinaryRows > 0)
                        ? oddRows++ < TELLING_ROWS_KEPT
                        : ordinaryRows++ < ORDINARY_ROWS_KEPT || (isQuoted && quotedRows++ < TELLING_ROWS_KEPT);
                if (isKept && evidence.length() < Limits.ROW_BYTES) {
                    evidence.append(row.text())
                            .append(dialect.rowDelimiter().isEmpty() ? "\n" : dialect.rowDelimiter());
                }
            }

            @Override
            public boolean isCutShort() {
                return isCutShort;
            }

            @Override
            public boolean mayHaveRowNames() {
                return dialect.delimiter().isBlank();
            }
        }
    }
}
