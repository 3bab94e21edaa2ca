package dev.tarn.dotnet.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a host's results. Each row starts with the number of the input's row that it is for, inverted if it has only nulls. */
final class ResultDecoder {
    private final ValueCodec[] codecs;
    private final int[] origins;

    ResultDecoder(List<Field> fields, int batchRows) {
        codecs = fields.stream().map(field -> new ValueCodec(field.type())).toArray(ValueCodec[]::new);
        origins = new int[batchRows];
    }

    /** Fills an empty column for each field that has one, and returns the number of rows. */
    int decode(Bytes results, @Nullable Column[] columns) {
        byte[] bytes = results.array();
        int rows = 0;
        for (int at = 0; at < results.length(); rows++) {
            int origin = Words.getInt(bytes, at);
            at += Integer.BYTES;
            origins[rows] = origin < 0 ? ~origin : origin;
            for (int field = 0; field < codecs.length; field++) {
                Column column = columns[field];
                if (origin < 0) {
                    requireNonNull(column).setNull(rows);
                } else {
                    at = column == null ? codecs[field].skip(bytes, at) : codecs[field].decode(bytes, at, column, rows);
                }
            }
        }
        return rows;
    }

    /** Of the latest rows. */
    int[] origins() {
        return origins;
    }
}
