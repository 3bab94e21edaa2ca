package dev.tarn.connectors.inference;

import dev.tarn.core.error.Excerpts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many values of each shape a column has, with the first of each. */
public final class ColumnProfile {
    private final Map<ValueShape, Tally> tallies = new LinkedHashMap<>();
    private final List<Tally> values = new ArrayList<>();
    private @Nullable Tally latest;

    /** The values of one shape. */
    static final class Tally {
        final ValueShape shape;
        final String example;
        final String file;
        final long line;
        long count;

        private Tally(ValueShape shape, String example, String file, long line) {
            this.shape = shape;
            this.example = example;
            this.file = file;
            this.line = line;
        }

        String describe() {
            return Excerpts.quote(example) + " at " + file + ":" + (line + 1);
        }
    }

    /** The line is counted from 0. */
    public void add(ValueShapes shapes, String value, String file, long line) {
        add(shapes.of(value), value, file, line);
    }

    /** Of a value that its format calls a string, which may still be a date. */
    public void addString(ValueShapes shapes, String value, String file, long line) {
        ValueShape shape = shapes.of(value);
        add(
                shape.family() == ValueShape.Family.DATE
                                || shape.equals(ValueShape.TIME)
                                || (shape.equals(ValueShape.GUID)
                                        && shapes.given().isForSql())
                                || shape.equals(ValueShape.EMPTY)
                                || shape.equals(ValueShape.SHORT_YEAR_DATE)
                        ? shape
                        : ValueShape.TEXT,
                value,
                file,
                line);
    }

    @SuppressWarnings("ReferenceEquality") // The usual shapes are constants, and this spares hashing them.
    void add(ValueShape shape, String value, String file, long line) {
        Tally tally = latest;
        if (tally == null || tally.shape != shape) {
            tally = tallies.computeIfAbsent(shape, first -> new Tally(shape, value, file, line));
            latest = tally;
            if (tally.count == 0 && !shape.isNull()) {
                values.add(tally);
            }
        }
        tally.count++;
    }

    int shapes() {
        return tallies.size();
    }

    /** Those that are not null in a column of numbers. */
    List<Tally> values() {
        return Collections.unmodifiableList(values);
    }

    /** Whether it is mostly dates, and some need an order of day and month that none of them shows. */
    boolean hasUnorderedDates() {
        long balance = 0;
        boolean needsOrder = false;
        for (Tally tally : values) {
            if (tally.shape.order().isProof()) {
                return false;
            }
            needsOrder |= tally.shape.order() == ValueShape.Order.EITHER;
            balance += tally.shape.family() == ValueShape.Family.DATE ? tally.count : -tally.count;
        }
        return needsOrder && balance > 0;
    }

    List<String> markers() {
        return tallies.keySet().stream()
                .filter(shape -> shape.family() == ValueShape.Family.MARKER)
                .map(ValueShape::detail)
                .toList();
    }

    long count(ValueShape shape) {
        Tally tally = tallies.get(shape);
        return tally == null ? 0 : tally.count;
    }

    static long count(Collection<Tally> some) {
        return some.stream().mapToLong(tally -> tally.count).sum();
    }
}
