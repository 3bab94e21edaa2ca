package dev.tarn.connectors.output;

import dev.tarn.connectors.text.RowFormatter;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.file.PathValues;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Layout;
import dev.tarn.core.function.Cultures;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Deals rows to the files of a partitioned output, and keeps their order within each. Rows come sorted by their files,
 * so it holds those of one file at a time.
 */
public final class PartsWriter implements Operator {
    private final List<PathPiece> path;
    private final int[] keyColumns;
    private final int[] bodyColumns;
    private final RowSampler sampler;
    private final PieceWriter pieces;
    private final Layout.Encoder encoder;
    private final RowFormatter values;
    private final Bytes key = new Bytes();
    private @Nullable Bytes fileKey;

    public PartsWriter(Sink.Parts sink, Layout layout, int width, Workspace workspace, BlockSink blocks) {
        path = sink.path();
        Format format = sink.file().format();
        values = new RowFormatter(TextFormat.BARE.styledAs(format));
        keyColumns = IntStream.range(0, width).filter(sink::isInPath).toArray();
        bodyColumns = IntStream.range(0, width)
                .filter(column -> !sink.isInPath(column))
                .toArray();
        sampler = new RowSampler(sink.file());
        pieces = new PieceWriter(sink.file(), sampler, blocks);
        encoder = layout.newEncoder(workspace, pieces);
    }

    @Override
    public void accept(Batch batch) {
        var body = new Batch(IntStream.of(bodyColumns).mapToObj(batch::column).toArray(Column[]::new));
        int from = 0;
        for (int row = 0; row < batch.rows(); row++) {
            readKey(batch, row);
            if (fileKey == null || !fileKey.matches(key.array(), 0, key.length())) {
                append(body, from, row);
                finish();
                from = row;
                startFile(batch, row);
            }
        }
        append(body, from, batch.rows());
    }

    private void append(Batch body, int from, int to) {
        sampler.add(body, from, to);
        encoder.append(body, from, to);
    }

    private void readKey(Batch batch, int row) {
        key.clear();
        for (int column : keyColumns) {
            int start = key.length();
            values.appendValue(key, batch.column(column), row);
            key.appendWord(batch.column(column).isNull(row) ? -1 : key.length() - start, Integer.BYTES);
        }
    }

    private void startFile(Batch batch, int row) {
        fileKey = new Bytes().append(key);
        sampler.startFile();
        pieces.switchTo(path.stream().map(piece -> spell(piece, batch, row)).collect(Collectors.joining()));
    }

    private String spell(PathPiece piece, Batch batch, int row) {
        if (!piece.isValue()) {
            return piece.text();
        }
        Column column = batch.column(piece.column());
        if (column.isNull(row)) {
            return PathValues.NULL;
        }
        var text = new Bytes();
        values.appendValue(text, column, row);
        if (piece.text().isEmpty()) {
            return PathValues.escape(text.toString());
        }
        String letters = path.stream()
                .filter(other -> other.column() == piece.column())
                .map(PathPiece::text)
                .collect(Collectors.joining());
        if (!spellsWhole(column.getLong(row), letters)) {
            throw JobFailure.user(
                    "The output's path cannot hold all of " + text + ", and a column in the path is not in the file.",
                    "Select a coarser column for the path, such as time.Date AS day, and keep this one beside it.");
        }
        // One letter by itself would name a standard format.
        return Cultures.installed()
                .formatDate(column.getLong(row), (piece.text().length() == 1 ? "%" : "") + piece.text());
    }

    /** Whether the letters of its formats spell all of a date that differs from 0001-01-01T00:00:00. */
    private static boolean spellsWhole(long bits, String letters) {
        LocalDate day = LocalDate.ofEpochDay(UnixTimes.days(bits));
        long ticks = DateTimes.ticksOf(bits);
        LocalTime time = LocalTime.ofSecondOfDay(ticks % DateTimes.TICKS_PER_DAY / DateTimes.TICKS_PER_SECOND);
        Map<String, Number> beyondLeast = Map.of(
                "y",
                day.getYear() - 1,
                "M",
                day.getMonthValue() - 1,
                "d",
                day.getDayOfMonth() - 1,
                "H",
                time.getHour(),
                "m",
                time.getMinute(),
                "s",
                time.getSecond(),
                "f",
                ticks % DateTimes.TICKS_PER_SECOND);
        return beyondLeast.entrySet().stream()
                .allMatch(part -> part.getValue().longValue() == 0 || letters.contains(part.getKey()));
    }

    @Override
    public void finish() {
        if (fileKey != null) {
            encoder.flush();
        }
    }
}
