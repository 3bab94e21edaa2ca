package dev.tarn.connectors.jdbc;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.connectors.values.Times;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Wording;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.UnixTimes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of a result's current row. */
final class ResultColumn {

    /** A double gives back any number of so many digits. */
    private static final int DIGITS_OF_DOUBLE = 15;

    /** Below this, those digits reach to the hundredths. */
    private static final double LEAST_WITHOUT_CENTS = 1e13;

    private static final Wording FOR_LOST_DIGITS = Wording.of(
            "Read it with read_jdbc and a query that casts it: to text or a NUMERIC(38, s) to keep its digits, or to DOUBLE PRECISION to round it.");

    private final Rows rows;
    private final int column;
    private final Bytes bytes = new Bytes();
    private @Nullable Object value;

    ResultColumn(Rows rows, int column) {
        this.rows = rows;
        this.column = column;
    }

    void read(Converter target) throws SQLException {
        value = rows.value(column);
        if (target.isForSql()
                && target.type().kind() == Kind.DOUBLE
                && (value instanceof BigDecimal || value instanceof Long)) {
            refuseRounding(value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value);
        }
        if (value == null) {
            target.setNull();
        } else if (value instanceof BigDecimal decimal) {
            target.setDecimal(decimal);
        } else if (value instanceof Double || value instanceof Float) {
            target.setReal(((Number) value).doubleValue(), value instanceof Float);
        } else if (value instanceof Long || value instanceof Integer || value instanceof Short) {
            setInteger(((Number) value).longValue(), target);
        } else if (value instanceof Boolean truth) {
            target.setBoolean(truth);
        } else if (value instanceof byte[] binary) {
            target.setBytes(bytes.clear().append(binary).array(), 0, binary.length, false);
        } else if (value instanceof LocalDate date) {
            Times.setDate(target, date.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            Times.setTime(
                    target,
                    Kind.TIMESTAMP,
                    time.toLocalDate().toEpochDay(),
                    time.toLocalTime().toNanoOfDay());
        } else if (value instanceof OffsetDateTime zoned) {
            long second = zoned.toEpochSecond();
            Times.setTime(
                    target,
                    Kind.TIMESTAMP_TZ,
                    Math.floorDiv(second, UnixTimes.SECONDS_PER_DAY),
                    Math.floorMod(second, UnixTimes.SECONDS_PER_DAY) * UnixTimes.NANOS + zoned.getNano());
        } else if (target.type().kind() == Kind.INTERVAL) {
            // PostgreSQL gives a sign to a part that follows a negative one.
            target.setText(value.toString().replace(" +", " "));
        } else {
            target.setText(value.toString());
        }
    }

    /** In SQL no script has asked for a double: it is what a decimal with no precision is read as. */
    private void refuseRounding(BigDecimal exact) {
        double rounded = exact.doubleValue();
        // PostgreSQL itself cuts off a quotient such as an average, but after more digits than a double has.
        if (rows.isComputedDecimal(column) && Math.abs(rounded) < LEAST_WITHOUT_CENTS) {
            return;
        }
        int digits = exact.stripTrailingZeros().precision();
        boolean isKept = Double.isFinite(rounded)
                && ((digits <= DIGITS_OF_DOUBLE && Math.abs(rounded) >= Double.MIN_NORMAL)
                        || new BigDecimal(rounded)
                                        .round(new MathContext(digits))
                                        .compareTo(exact)
                                == 0);
        if (!isKept) {
            throw new Mismatch(
                    exact.toString(),
                    "would lose digits as a DOUBLE, which a NUMERIC with no precision is read as",
                    FOR_LOST_DIGITS);
        }
    }

    /** Some databases have no other truth values than 0 and 1. */
    private static void setInteger(long number, Converter target) {
        if (target.type().kind() == Kind.BOOL && (number == 0 || number == 1)) {
            target.setBoolean(number == 1);
        } else {
            target.setInteger(number);
        }
    }

    /** The last value, for the rejects file. */
    String text() {
        return value instanceof byte[] binary ? HexFormat.of().formatHex(binary) : Objects.toString(value, "");
    }
}
