package dev.tarn.engine.sql;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.engine.QueryResult;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * A query's result in plain values, whichever engine gave it. Exact numbers are {@code BigDecimal}s, times are those of
 * {@code java.time}, a blob is hexadecimal text, and a list, a struct, a map and its entries are lists.
 */
public record Rows(List<String> names, List<String> types, List<List<@Nullable Object>> values) {
    private static final Pattern INTERVAL_PART =
            Pattern.compile("(-?\\d+) (year|month|day)|(-?)(\\d+):(\\d+):([\\d.]+)");

    /** Adds each query's rows to the list. */
    public static QueryResult.Reader collector(List<Rows> results) {
        return (result, content) -> {
            var rows = new Rows(
                    result.columns().stream().map(QueryResult.Column::name).toList(),
                    result.columns().stream().map(QueryResult.Column::type).toList(),
                    new ArrayList<>());
            try (var allocator = new RootAllocator();
                    var reader = new ArrowStreamReader(content.open(), allocator)) {
                while (reader.loadNextBatch()) {
                    rows.add(reader.getVectorSchemaRoot());
                }
            }
            results.add(rows);
        };
    }

    private void add(VectorSchemaRoot batch) {
        List<Type> parsed = types.stream().map(Rows::parse).toList();
        for (int row = 0; row < batch.getRowCount(); row++) {
            List<@Nullable Object> parts = new ArrayList<>();
            for (FieldVector vector : batch.getFieldVectors()) {
                parts.add(valueOf(vector, row, parsed.get(parts.size())));
            }
            values.add(parts);
        }
    }

    /** Of a type that has no name to parse, such as that of {@code (1, 2)}, the values go by their classes alone. */
    private static Type parse(String name) {
        try {
            return SqlTypes.parse(name);
        } catch (JobFailure unnamed) {
            return Type.UNKNOWN;
        }
    }

    private static Type partOf(Type type, int index) {
        return index < type.arguments().size() ? type.arguments().get(index) : Type.UNKNOWN;
    }

    private static @Nullable Object valueOf(FieldVector vector, int row, Type type) {
        if (vector.isNull(row)) {
            return null;
        }
        List<@Nullable Object> parts = new ArrayList<>();
        if (vector instanceof ListVector list) {
            for (int at = list.getElementStartIndex(row); at < list.getElementEndIndex(row); at++) {
                parts.add(valueOf(list.getDataVector(), at, type.kind() == Kind.MAP ? type : partOf(type, 0)));
            }
            return parts;
        }
        if (vector instanceof StructVector struct) {
            struct.getChildrenFromFields().forEach(field -> parts.add(valueOf(field, row, partOf(type, parts.size()))));
            return parts;
        }
        if (vector instanceof BaseIntVector integers) {
            long bits = integers.getValueAsLong(row);
            return type.kind() == Kind.ULONG ? new BigDecimal(Long.toUnsignedString(bits)) : BigDecimal.valueOf(bits);
        }
        if (vector instanceof TimeStampVector times) {
            Instant time = Instant.EPOCH.plus(times.get(row), ChronoUnit.MICROS);
            return times.getObject(row) instanceof Long ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        }
        Object value = vector.getObject(row);
        if (value instanceof PeriodDuration span) {
            return new Interval(
                    (int) span.getPeriod().toTotalMonths(),
                    (int) span.getPeriod().get(ChronoUnit.DAYS),
                    span.getDuration().toNanos() / 1000);
        }
        if (vector instanceof DateDayVector days) {
            return LocalDate.ofEpochDay(days.get(row));
        }
        return value instanceof Long micros ? LocalTime.MIDNIGHT.plus(micros, ChronoUnit.MICROS) : plain(value);
    }

    private static Object plain(Object value) {
        if (value instanceof Number number && !(value instanceof Double || value instanceof Float)) {
            return new BigDecimal(number.toString());
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof Text || value instanceof UUID ? value.toString() : value;
    }

    public static Rows of(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        var rows = new Rows(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Type> types = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            String name = columns.getColumnTypeName(column).replace("\"NULL\"", "INTEGER");
            Type type = parse(name);
            rows.names.add(columns.getColumnName(column));
            rows.types.add(type.equals(Type.UNKNOWN) ? name.replace("TUPLE(", "STRUCT(") : SqlTypes.nameOf(type));
            types.add(type);
        }
        while (result.next()) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Type type : types) {
                values.add(valueOf(result, values.size() + 1, type));
            }
            rows.values.add(values);
        }
        return rows;
    }

    private static @Nullable Object valueOf(ResultSet result, int column, Type type) throws SQLException {
        Object value = result.getObject(column);
        return value instanceof Timestamp ? result.getObject(column, LocalDateTime.class) : valueOf(value, type);
    }

    private static @Nullable Object valueOf(@Nullable Object value, Type type) throws SQLException {
        List<@Nullable Object> parts = new ArrayList<>();
        if (value instanceof Array list) {
            for (Object element : (Object[]) list.getArray()) {
                parts.add(valueOf(element, partOf(type, 0)));
            }
        } else if (value instanceof Struct struct) {
            for (Object field : struct.getAttributes()) {
                parts.add(valueOf(field, partOf(type, parts.size())));
            }
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                parts.add(Arrays.asList(
                        valueOf(entry.getKey(), partOf(type, 0)), valueOf(entry.getValue(), partOf(type, 1))));
            }
        } else {
            return value == null ? null : scalar(value, type);
        }
        return parts;
    }

    private static Object scalar(Object value, Type type) throws SQLException {
        if (value instanceof Blob blob) {
            return plain(blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length()));
        }
        if (value instanceof Timestamp time) {
            return time.toLocalDateTime();
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (type.kind() == Kind.INTERVAL) {
            return interval(value.toString());
        }
        return type.kind() == Kind.STRING ? value.toString() : plain(value);
    }

    private static Interval interval(String text) {
        int months = 0;
        int days = 0;
        long micros = 0;
        for (MatchResult part : INTERVAL_PART.matcher(text).results().toList()) {
            if (part.group(2) == null) {
                long minutes = 60 * Long.parseLong(part.group(4)) + Long.parseLong(part.group(5));
                micros = minutes * 60_000_000
                        + new BigDecimal(part.group(6)).movePointRight(6).longValueExact();
                micros = part.group(3).isEmpty() ? micros : -micros;
            } else if (part.group(2).equals("day")) {
                days = Integer.parseInt(part.group(1));
            } else {
                months += Integer.parseInt(part.group(1)) * (part.group(2).equals("year") ? 12 : 1);
            }
        }
        return new Interval(months, days, micros);
    }

    /** Each row with bars between its values, and {@code NULL} for null. */
    public List<String> lines() {
        return values.stream().map(Rows::line).toList();
    }

    static String line(List<@Nullable Object> row) {
        return row.stream().map(Rows::text).collect(Collectors.joining("|"));
    }

    private static String text(@Nullable Object value) {
        if (value instanceof List<?> parts) {
            return parts.stream().map(Rows::text).collect(Collectors.joining(", ", "[", "]"));
        }
        return value == null ? "NULL" : value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
    }

    /** Each column's name and type, with bars between the columns. */
    public String heading() {
        return IntStream.range(0, names.size())
                .mapToObj(column -> names.get(column) + " " + types.get(column))
                .collect(Collectors.joining("|"));
    }
}
