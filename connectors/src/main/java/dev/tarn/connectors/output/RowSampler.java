package dev.tarn.connectors.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.text.RowFormatter;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.value.Spellings;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueView;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells a file's first rows for people as they are written, since not every file can be read back as it was meant. */
public final class RowSampler {
    public static final int ROWS = 20;

    /** Of a partitioned output, only so many files are sampled. */
    public static final int FILES = 10;

    /** Very wide rows end a sample early. */
    private static final int MOST_BYTES = 64 << 10;

    private static final int LONGEST_VALUE = 500;
    private static final int NULL = -1;

    private final Format format;
    private Bytes sample = new Bytes(0);
    private int filesLeft;
    private int rowsLeft;
    private int bytesLeft;

    RowSampler(Sink.File file) {
        format = file.format();
        filesLeft = file.sampled() ? FILES : 0;
    }

    void startFile() {
        rowsLeft = filesLeft > 0 ? ROWS : 0;
        bytesLeft = MOST_BYTES;
        filesLeft = Math.max(0, filesLeft - 1);
    }

    void add(Batch batch, int from, int to) {
        for (int row = from; row < to && rowsLeft > 0 && bytesLeft > 0; row++, rowsLeft--) {
            int start = sample.length();
            sample.appendWord(batch.width(), Integer.BYTES);
            for (int index = 0; index < batch.width(); index++) {
                Column column = batch.column(index);
                if (column.isNull(row)) {
                    sample.appendWord(NULL, Integer.BYTES);
                } else {
                    Bytes text = Bytes.of(shortened(textOf(column, row)));
                    sample.appendWord(text.length(), Integer.BYTES).append(text);
                }
            }
            bytesLeft -= sample.length() - start;
        }
    }

    private String textOf(Column column, int row) {
        if (!(format instanceof TextFormat) && !format.isForSql()) {
            return Spellings.textOf(new ValueView(column.type()).load(column, row));
        }
        var text = new Bytes();
        new RowFormatter(format instanceof TextFormat own ? own.unprotected() : TextFormat.BARE.styledAs(format))
                .appendValue(text, column, row);
        return text.toString();
    }

    /** Ends a long value with an ellipsis. */
    public static String shortened(String value) {
        return value.codePointCount(0, value.length()) > LONGEST_VALUE
                ? value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE - 1)) + "…"
                : value;
    }

    /** The rows that were added since the last call. */
    Bytes take() {
        Bytes taken = sample;
        sample = new Bytes(0);
        return taken;
    }

    /** Whether the samples of a file's first pieces hold all that is wanted. */
    public static boolean isEnough(Bytes samples) {
        return samples.length() >= MOST_BYTES;
    }

    /** The first rows in the samples of a file's pieces, laid end to end. */
    public static List<List<@Nullable String>> rowsOf(Bytes samples) {
        ByteBuffer in = ByteBuffer.wrap(samples.array(), 0, samples.length()).order(ByteOrder.LITTLE_ENDIAN);
        List<List<@Nullable String>> rows = new ArrayList<>();
        while (in.hasRemaining() && rows.size() < ROWS && in.position() < MOST_BYTES) {
            List<@Nullable String> row = new ArrayList<>();
            for (int left = in.getInt(); left > 0; left--) {
                int length = in.getInt();
                row.add(length == NULL ? null : new String(samples.array(), in.position(), length, UTF_8));
                in.position(in.position() + Math.max(0, length));
            }
            rows.add(row);
        }
        return rows;
    }
}
