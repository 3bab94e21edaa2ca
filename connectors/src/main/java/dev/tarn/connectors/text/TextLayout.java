package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Layout;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.util.List;
import org.apache.avro.io.Encoder;

/** Delimited text, with a header if the script asks for one. */
public record TextLayout(TextFormat format, Sink.File file) implements Layout {

    @Override
    public String extension() {
        return format.delimiter().equals("\t") ? ".tsv" : ".csv";
    }

    @Override
    public Bytes head() {
        var header = new Bytes();
        if (file.header()) {
            List<String> names = file.columns().stream().map(Field::name).toList();
            var separators = new Separators(format);
            for (String name : names) {
                if (needsChecking() && separators.occurIn(Bytes.of(name), 0)) {
                    throw splitsRow(name, name);
                }
                checkEncodes(name, name);
            }
            new RowFormatter(format).appendHeader(header, names);
        }
        return new Bytes().append(header.toString().getBytes(format.charset()));
    }

    /** Nothing protects the values. The lines of an output of one column are any text, as a script may make on purpose. */
    private boolean needsChecking() {
        return !format.quoting()
                && format.escape() == null
                && !format.raw()
                && file.columns().size() > 1;
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        return new Rows(pieces);
    }

    private final class Rows implements Encoder {
        private final PieceSink pieces;
        private final RowFormatter formatter = new RowFormatter(format);
        private final boolean checked = needsChecking();
        private final boolean transcoded = !format.charset().equals(UTF_8);
        private final Bytes piece = new Bytes();
        private final Bytes utf8 = new Bytes();

        Rows(PieceSink pieces) {
            this.pieces = pieces;
        }

        @Override
        public void append(Batch batch, int from, int to) {
            if (transcoded) {
                format(batch, from, to, utf8.clear());
                transcode(batch, from, to);
            } else {
                format(batch, from, to, piece);
            }
            if (piece.length() >= PIECE_BYTES) {
                flush();
            }
        }

        private void format(Batch batch, int from, int to, Bytes target) {
            for (int row = from; row < to; row++) {
                if (!checked) {
                    formatter.appendRow(target, batch, row);
                    continue;
                }
                int column = formatter.appendRowChecked(target, batch, row);
                if (column >= 0) {
                    throw splitsRow(file.columns().get(column).name(), textOf(batch, column, row));
                }
            }
        }

        private void transcode(Batch batch, int from, int to) {
            String text = utf8.toString();
            if (format.lossy()) {
                piece.append(text.getBytes(format.charset()));
                return;
            }
            try {
                ByteBuffer encoded = format.charset().newEncoder().encode(CharBuffer.wrap(text.toCharArray()));
                piece.appendExactly(encoded.array(), encoded.arrayOffset(), encoded.limit());
            } catch (CharacterCodingException e) {
                for (int row = from; row < to; row++) {
                    for (int column = 0; column < batch.width(); column++) {
                        checkEncodes(file.columns().get(column).name(), textOf(batch, column, row));
                    }
                }
                throw JobFailure.user(
                        "Cannot write " + file.name() + ": " + format.encoding()
                                + " lacks a character of its delimiters.",
                        "Use others, or remove encoding: to write UTF-8.");
            }
        }

        @Override
        public void flush() {
            if (piece.length() > 0) {
                pieces.write(piece);
                piece.clear();
            }
        }
    }

    /** Without quotes or escapes. */
    private String textOf(Batch batch, int column, int row) {
        var text = new Bytes();
        new RowFormatter(format.unprotected()).appendValue(text, batch.column(column), row);
        return text.toString();
    }

    private JobFailure splitsRow(String column, String value) {
        return JobFailure.user(
                cannotWrite(column, value) + " holds " + new Separators(format).describeIn(value)
                        + ", so its row would be read back wrong.",
                Wording.of(
                        "Remove ",
                        new Wording(
                                "quoting:false, or add an escapeCharacter such as '\\\\'",
                                "QUOTE '', or add ESCAPE_CHARACTER '\\'"),
                        ". To write such values as they are, add ",
                        new Wording("raw:true", "RAW"),
                        "."));
    }

    private void checkEncodes(String column, String value) {
        CharsetEncoder encoder = format.charset().newEncoder();
        if (!format.lossy() && !encoder.canEncode(value)) {
            int lacked = value.codePoints()
                    .filter(next -> !encoder.canEncode(Character.toString(next)))
                    .findFirst()
                    .orElseThrow();
            throw JobFailure.user(
                    cannotWrite(column, value) + " holds " + Excerpts.quote(Character.toString(lacked))
                            + " (U+%04X), which %s lacks.".formatted(lacked, format.encoding()),
                    Wording.of(
                            "Remove the encoding to write UTF-8, or add ",
                            new Wording("lossy:true", "LOSSY"),
                            " to write ? for such characters."));
        }
    }

    private String cannotWrite(String column, String value) {
        return "Cannot write " + file.name() + ": in the column '" + column + "', " + Excerpts.quote(value);
    }
}
