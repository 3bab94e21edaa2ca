package dev.tarn.core.arrow;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.Spellings;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.ValueView;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;

/** Puts values into vectors of the types that {@link ArrowTypes} gives. */
final class ArrowValues {
    private static final long NANOS_PER_MICRO = 1_000;

    private final RealFormatter reals = new RealFormatter();
    private final Bytes text = new Bytes();

    void set(FieldVector vector, int index, ValueView value) {
        if (value.isNull()) {
            setNull(vector, index);
            return;
        }
        long bits = value.bits();
        switch (value.kind()) {
            case BOOL -> ((BitVector) vector).setSafe(index, (int) bits);
            case FLOAT, DOUBLE -> ((FloatingPointVector) vector).setSafeWithPossibleTruncate(index, value.real());
            case DECIMAL ->
                setDecimal(
                        vector,
                        index,
                        Decimals.decode(
                                value.content().array(), 0, value.content().length()));
            case SHORT_DECIMAL -> ((DecimalVector) vector).setSafe(index, bits);
            case LONG_DECIMAL ->
                ((DecimalVector) vector)
                        .setBigEndianSafe(
                                index,
                                LongDecimals.decode(value.content().array(), 0).toByteArray());
            case DATE -> ((DateDayVector) vector).setSafe(index, (int) bits);
            case TIME -> ((TimeMicroVector) vector).setSafe(index, bits);
            case TIMESTAMP, TIMESTAMP_TZ -> ((TimeStampVector) vector).setSafe(index, bits);
            case DATE_TIME -> ((TimeStampVector) vector).setSafe(index, UnixTimes.count(bits, UnixTimes.MICROS));
            case INTERVAL -> setInterval((IntervalMonthDayNanoVector) vector, index, Interval.decode(value.content()));
            case BINARY, SORT_KEY -> setBytes(vector, index, value.content());
            case STRING, CHAR, GUID -> setBytes(vector, index, Spellings.of(value, reals, text.clear()));
            case ARRAY, MAP -> setCollection((ListVector) vector, index, value);
            case RECORD -> setFields((StructVector) vector, index, value);
            default -> ((BaseIntVector) vector).setWithPossibleTruncate(index, bits);
        }
    }

    private static void setNull(FieldVector vector, int index) {
        vector.setNull(index);
        if (vector instanceof StructVector) {
            vector.getChildrenFromFields().forEach(field -> setNull(field, index));
        }
    }

    private static void setBytes(FieldVector vector, int index, Bytes content) {
        ((BaseVariableWidthVector) vector).setSafe(index, content.array(), 0, content.length());
    }

    private static void setDecimal(FieldVector vector, int index, BigDecimal value) {
        if (vector instanceof DecimalVector narrow) {
            narrow.setSafe(index, value.setScale(narrow.getScale(), RoundingMode.UNNECESSARY));
        } else {
            var wide = (Decimal256Vector) vector;
            wide.setSafe(index, value.setScale(wide.getScale(), RoundingMode.UNNECESSARY));
        }
    }

    private static void setInterval(IntervalMonthDayNanoVector vector, int index, Interval value) {
        long nanos = value.micros() * NANOS_PER_MICRO;
        if (nanos / NANOS_PER_MICRO != value.micros()) {
            throw JobFailure.user(
                    "An interval has more hours than Arrow can hold, which is about 292 years of them.",
                    "Give it in days, or cast it to VARCHAR.");
        }
        vector.setSafe(index, value.months(), value.days(), nanos);
    }

    private void setCollection(ListVector list, int index, ValueView value) {
        int start = list.startNewValue(index);
        int end = start;
        for (; value.hasNext(); end++) {
            if (value.kind() == Kind.MAP) {
                setFields((StructVector) list.getDataVector(), end, value);
            } else {
                set(list.getDataVector(), end, value.next());
            }
        }
        list.endValue(index, end - start);
    }

    /** Takes the next of the parts for each field. */
    private void setFields(StructVector struct, int index, ValueView parts) {
        struct.setIndexDefined(index);
        for (FieldVector field : struct.getChildrenFromFields()) {
            set(field, index, parts.next());
        }
    }
}
