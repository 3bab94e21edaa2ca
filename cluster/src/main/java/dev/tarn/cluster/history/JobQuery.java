package dev.tarn.cluster.history;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which jobs to list.
 *
 * @param order ties, and all else if it is empty, go to the newest
 * @param lastSequence leaves out the jobs accepted since, which would shift the pages
 */
public record JobQuery(Filter filter, List<Order> order, long lastSequence, int skip, int top) {
    public enum Field {
        ID,
        NAME,
        SUBMITTER,
        PRIORITY,
        AU,
        STATE,
        RESULT,
        SUBMIT_TIME,
        START_TIME,
        END_TIME;

        private String column() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Comparison {
        EQ("%s IS ?"),
        NE("%s IS NOT ?"),
        LT("%s < ?"),
        LE("%s <= ?"),
        GT("%s > ?"),
        GE("%s >= ?"),
        CONTAINS("instr(%s, ?) > 0"),
        STARTSWITH("instr(%s, ?) = 1");

        private final String sql;

        Comparison(String sql) {
            this.sql = sql;
        }
    }

    /** A condition in SQL. Only these methods make one, so what users write is always a bound value. */
    public static final class Filter {
        public static final Filter ALL = new Filter("1", List.of());

        final String sql;
        final List<Object> values;

        private Filter(String sql, List<Object> values) {
            this.sql = sql;
            this.values = values;
        }

        /** The value is a text, a number or an {@link Instant}. */
        public static Filter of(Field field, Comparison comparison, Object value) {
            return new Filter(comparison.sql.replace("%s", field.column()), List.of(value));
        }

        /** Compares the field's text in lower case. */
        public static Filter ofLowerCase(Field field, Comparison comparison, String value) {
            return new Filter(comparison.sql.replace("%s", "tolower(" + field.column() + ")"), List.of(value));
        }

        public Filter and(Filter other) {
            return join("AND", other);
        }

        public Filter or(Filter other) {
            return join("OR", other);
        }

        private Filter join(String operator, Filter other) {
            return new Filter(
                    "(" + sql + " " + operator + " " + other.sql + ")",
                    Stream.concat(values.stream(), other.values.stream()).toList());
        }
    }

    public record Order(Field field, boolean descending) {}

    String where() {
        return " WHERE " + filter.sql + " AND sequence <= " + lastSequence;
    }

    String orderAndLimit() {
        Stream<String> keys = order.stream().map(key -> key.field().column() + (key.descending() ? " DESC" : ""));
        String ties = order.isEmpty() || order.get(0).descending() ? "sequence DESC" : "sequence";
        return Stream.concat(keys, Stream.of(ties)).collect(Collectors.joining(", ", " ORDER BY ", "")) + " LIMIT "
                + top + " OFFSET " + skip;
    }
}
