package dev.tarn.connectors.excel;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Field;
import dev.tarn.core.value.Spellings;
import dev.tarn.core.value.SqlFormatters;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ValueView;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns values into cells. One that Excel has no number for, or would round to another, is text. */
final class RowEncoder {
    private static final Pattern EXACT_NUMBER = Pattern.compile("-?\\d{0,15}(\\.\\d+)?");

    /** Excel counts days from 1900, and among them a 29 February which that year did not have. */
    private static final long SERIAL_OF_1970 = 25_569;

    private static final long FIRST_TRUE_SERIAL = 61;
    private static final long LAST_SERIAL = 2_958_465;
    private static final long MICROS_PER_DAY = UnixTimes.SECONDS_PER_DAY * UnixTimes.MICROS;

    private final List<Field> columns;
    private final List<ValueView> values;
    private final @Nullable SqlFormatters sql;
    private final ZoneClock clock;
    private final Cells cells;
    private final Bytes scratch = new Bytes();

    RowEncoder(Sink.File file, Bytes xml) {
        columns = file.columns();
        values = columns.stream().map(column -> new ValueView(column.type())).toList();
        sql = file.format().isForSql() ? new SqlFormatters(file.format().zone()) : null;
        clock = new ZoneClock(file.format().zone());
        cells = new Cells(xml);
    }

    void append(Batch batch, int row) {
        cells.xml().append("<row>");
        for (int column = 0; column < values.size(); column++) {
            ValueView value = values.get(column).load(batch.column(column), row);
            if (value.isNull()) {
                cells.empty();
            } else if (!appendUnlessText(value)) {
                cells.text(textOf(value), CellStyle.PLAIN, columns.get(column));
            }
        }
        cells.xml().append("</row>");
    }

    private boolean appendUnlessText(ValueView value) {
        long bits = value.bits();
        return switch (value.kind()) {
            case BOOL -> {
                cells.truth(bits != 0);
                yield true;
            }
            case SBYTE, BYTE, SHORT, USHORT, INT, UINT, LONG, ULONG, DECIMAL, SHORT_DECIMAL, LONG_DECIMAL -> {
                String digits = textOf(value);
                yield EXACT_NUMBER.matcher(digits).matches()
                        && number(digits, digits.contains(".") ? CellStyle.PLAIN : CellStyle.INTEGER);
            }
            case FLOAT, DOUBLE -> Double.isFinite(value.real()) && number(textOf(value), CellStyle.PLAIN);
            case DATE -> day(bits, 0, CellStyle.DATE);
            case TIME -> number(Double.toString((double) bits / MICROS_PER_DAY), CellStyle.TIME);
            case TIMESTAMP -> timestamp(bits);
            case TIMESTAMP_TZ -> !Days.isInfinite(bits, false) && timestamp(bits + clock.offsetAt(bits));
            case DATE_TIME -> timestamp(UnixTimes.count(bits, UnixTimes.MICROS));
            default -> false;
        };
    }

    private boolean timestamp(long micros) {
        return day(Math.floorDiv(micros, MICROS_PER_DAY), Math.floorMod(micros, MICROS_PER_DAY), CellStyle.TIMESTAMP);
    }

    private boolean day(long epochDay, long micros, CellStyle style) {
        long serial = epochDay + SERIAL_OF_1970;
        // A double cannot tell the last microseconds of a late day from the next one.
        double time = Math.min(serial + (double) micros / MICROS_PER_DAY, Math.nextDown(serial + 1.0));
        return serial >= FIRST_TRUE_SERIAL
                && serial <= LAST_SERIAL
                && number(micros == 0 ? Long.toString(serial) : Double.toString(time), style);
    }

    private boolean number(String digits, CellStyle style) {
        cells.number(digits, style);
        return true;
    }

    private String textOf(ValueView value) {
        return sql == null
                ? Spellings.textOf(value)
                : sql.append(value, scratch.clear()).toString();
    }
}
