package dev.tarn.connectors.jdbc;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.Layout;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.scalar.IsoTimes;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.time.ZoneOffset;
import java.util.List;

/** Spells rows as {@link CopyText}, which PostgreSQL takes as it is. An instant is spelled in UTC, the zone of the session. */
final class CopyEncoder implements Layout.Encoder {
    private final List<SqlFormatter> formatters;
    private final Layout.PieceSink pieces;
    private final Bytes piece = new Bytes();
    private final Bytes text = new Bytes();

    CopyEncoder(List<Field> columns, Layout.PieceSink pieces) {
        this.pieces = pieces;
        formatters = columns.stream()
                .map(column -> new SqlFormatter(
                        column.type().kind() == Kind.TIMESTAMP_TZ ? Type.TIMESTAMP : column.type(), ZoneOffset.UTC))
                .toList();
    }

    @Override
    public void append(Batch batch, int from, int to) {
        Column[] columns = batch.columns(Plan.leading(formatters.size()));
        for (int row = from; row < to; row++) {
            for (int index = 0; index < columns.length; index++) {
                append(columns[index], row, formatters.get(index));
                piece.appendByte(index == columns.length - 1 ? '\n' : '\t');
            }
            if (piece.length() >= Layout.PIECE_BYTES) {
                flush();
            }
        }
    }

    private void append(Column column, int row, SqlFormatter formatter) {
        if (column.isNull(row)) {
            CopyText.appendNull(piece);
            return;
        }
        switch (column.type().kind()) {
            case STRING -> CopyText.appendEscaped(column.bytes(), column.start(row), column.length(row), piece);
            case CHAR -> {
                text.clear().append(String.valueOf((char) column.getBits(row)));
                CopyText.appendEscaped(text.array(), 0, text.length(), piece);
            }
            case BINARY ->
                Hex.append(piece.append("\\\\x"), column.bytes(), column.start(row), column.length(row), false);
            case DECIMAL -> Decimals.appendText(piece, column.bytes(), column.start(row), column.length(row));
            case DATE_TIME -> IsoTimes.appendTimestamp(piece, UnixTimes.count(column.getBits(row), UnixTimes.MICROS));
            default -> formatter.append(column, row, piece);
        }
    }

    @Override
    public void flush() {
        if (piece.length() > 0) {
            pieces.write(piece);
        }
    }
}
