package dev.tarn.executor.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.error.Excerpts;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.format.Layout;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.Field;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.TextFormat;
import java.nio.charset.Charset;
import java.util.OptionalInt;

/** Delimited text, with a header if the script asks for one. */
public record TextLayout(TextFormat format, Sink.File file) implements Layout {

    @Override
    public String extension() {
        return format.delimiter() == '\t' ? ".tsv" : ".csv";
    }

    @Override
    public Bytes head() {
        var header = new Bytes();
        if (file.header()) {
            new RowFormatter(format)
                    .appendHeader(
                            header, file.columns().stream().map(Field::name).toList());
        }
        return encoded(header);
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        var formatter = new RowFormatter(format);
        var rows = new Bytes();
        return new Encoder() {
            @Override
            public void append(Batch batch, int from, int to) {
                for (int row = from; row < to; row++) {
                    formatter.appendRow(rows, batch, row);
                }
                if (rows.length() >= PIECE_BYTES) {
                    flush();
                }
            }

            @Override
            public void flush() {
                if (rows.length() > 0) {
                    pieces.write(encoded(rows));
                    rows.clear();
                }
            }
        };
    }

    /** As on ADLA, a code page writes {@code ?} for what it lacks, and ASCII fails. */
    private Bytes encoded(Bytes utf8) {
        Charset charset = format.charset();
        if (charset.equals(UTF_8)) {
            return utf8;
        }
        String text = utf8.toString();
        OptionalInt foreign = charset.equals(US_ASCII)
                ? text.codePoints().filter(character -> character > 0x7F).findFirst()
                : OptionalInt.empty();
        if (foreign.isPresent()) {
            throw JobFailure.user(
                    Excerpts.quote(Character.toString(foreign.getAsInt())) + " cannot be written as ASCII.",
                    "Remove encoding: to write UTF-8.");
        }
        return new Bytes().append(text.getBytes(charset));
    }
}
