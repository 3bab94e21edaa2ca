package dev.tarn.connectors.jdbc;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.UnixTimes;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A scan's bounds as a {@code WHERE}. Tarn tests the rows again, so it may pass too many, but never too few: a comparison is
 * left out unless the database is sure to agree with it. Collations rule out the order of text, and in SQLite any value can
 * stand in any column.
 */
final class Filter {
    /** Every database takes this many. */
    private static final int MOST_PARAMETERS = 900;

    private static final int LAST_YEAR = 9999;

    private final Dialect dialect;
    private final List<Optional<StoredColumn>> columns;
    private final List<Object> parameters = new ArrayList<>();
    private final Optional<String> condition;

    private record StoredColumn(String quoted, Kind kind) {}

    /** {@code places} has, for each declared field, its column in the table from 0. */
    Filter(Plan.Extract plan, List<Integer> places, ResultSetMetaData table, Session session) throws SQLException {
        dialect = session.dialect();
        columns = new ArrayList<>();
        for (int place : places) {
            int column = place + 1;
            Type stored = dialect.sqlTypeOf(table, column);
            boolean agrees = dialect.comparesAsRead(table, column)
                    && readsUnchanged(stored, plan.fields().get(columns.size()).type());
            columns.add(
                    agrees
                            ? Optional.of(new StoredColumn(
                                    session.quoted(List.of(table.getColumnLabel(column)), ""), stored.kind()))
                            : Optional.empty());
        }
        condition = conditionOf(plan.bounds());
    }

    private boolean readsUnchanged(Type stored, Type declared) {
        Kind kind = stored.kind();
        if (kind.isIntegral()) {
            return declared.kind().isIntegral() && declared.kind() != Kind.CHAR;
        }
        return switch (kind) {
            case STRING, DOUBLE -> declared.kind() == kind;
            case SHORT_DECIMAL, LONG_DECIMAL -> declared.isLike(stored);
            case BOOL, DATE, TIMESTAMP, TIMESTAMP_TZ ->
                dialect == Dialect.POSTGRESQL
                        && (declared.kind() == kind || (kind.hasSqlDate() && declared.kind() == Kind.DATE_TIME));
            default -> false;
        };
    }

    /** Empty, or with a space before it. */
    String clause() {
        return condition.map(text -> " WHERE " + text).orElse("");
    }

    List<Object> parameters() {
        return parameters;
    }

    /** Empty if any row may pass, and then it adds no parameters. */
    private Optional<String> conditionOf(Expr bounds) {
        if (!(bounds instanceof Expr.Apply test)) {
            return Optional.empty();
        }
        int before = parameters.size();
        Optional<String> text = test.op() == Op.AND || test.op() == Op.OR ? junctionOf(test) : comparisonOf(test);
        if (text.isEmpty() || parameters.size() > MOST_PARAMETERS) {
            parameters.subList(before, parameters.size()).clear();
            return Optional.empty();
        }
        return text;
    }

    private Optional<String> junctionOf(Expr.Apply test) {
        List<String> parts = new ArrayList<>();
        test.operands().forEach(part -> conditionOf(part).ifPresent(parts::add));
        return parts.size() < (test.op() == Op.AND ? 1 : test.operands().size())
                ? Optional.empty()
                : Optional.of("(" + String.join(" " + test.op() + " ", parts) + ")");
    }

    private Optional<String> comparisonOf(Expr.Apply test) {
        boolean isEquality = test.op() == Op.EQUAL || test.op() == Op.IN;
        StoredColumn column =
                columns.get(((Expr.Input) test.operand(0)).index()).orElse(null);
        if (column == null || !(isEquality || (test.op().isOrdering() && column.kind() != Kind.STRING))) {
            return Optional.empty();
        }
        int before = parameters.size();
        List<String> choices = new ArrayList<>();
        for (Expr operand : test.operands().subList(1, test.operands().size())) {
            var constant = (Expr.Constant) operand;
            Optional<?> value = constant.absent() ? Optional.empty() : valueOf(constant, column.kind());
            if (constant.absent()) {
                choices.add(column.quoted() + " IS NULL");
            } else if (value.isPresent()) {
                parameters.add(value.get());
            } else {
                return Optional.empty();
            }
        }
        if (parameters.size() > before) {
            String marks = String.join(", ", Collections.nCopies(parameters.size() - before, "?"));
            choices.add(column.quoted()
                    + (isEquality ? " IN (" + marks + ")" : " " + test.op().symbol() + " ?"));
        }
        if (dialect == Dialect.SQLITE) {
            choices.add(ofAnotherClass(column));
        }
        return Optional.of("(" + String.join(" OR ", choices) + ")");
    }

    /**
     * Passes the values that Tarn converts as it reads them, such as a 5 among texts. SQLite sorts numbers before all text and
     * blobs after it, and unlike {@code typeof}, a range can use an index.
     */
    private static String ofAnotherClass(StoredColumn column) {
        return (column.kind() == Kind.STRING ? "%1$s < '' OR %1$s >= x''" : "%s >= ''").formatted(column.quoted());
    }

    private static Optional<?> valueOf(Expr.Constant constant, Kind stored) {
        Kind kind = constant.type().kind();
        long bits = constant.bits();
        return switch (kind) {
            case BOOL -> Optional.of(bits != 0);
            case STRING -> Optional.of(constant.text()).filter(text -> text.indexOf(0) < 0);
            case SBYTE, BYTE, SHORT, USHORT, INT, UINT, LONG -> Optional.of(bits);
            case DOUBLE -> Optional.of(Double.longBitsToDouble(bits)).filter(Double::isFinite);
            case SHORT_DECIMAL, LONG_DECIMAL -> Optional.ofNullable(Boxing.valueOf(constant));
            case DATE -> Optional.of(LocalDate.ofEpochDay(bits)).filter(date -> isOrdinary(date.getYear()));
            case TIMESTAMP, TIMESTAMP_TZ -> timeOf(bits, stored);
            case DATE_TIME ->
                DateTimes.ticksOf(bits) % 10 == 0
                        ? timeOf(UnixTimes.count(bits, UnixTimes.MICROS), stored)
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    private static Optional<?> timeOf(long micros, Kind stored) {
        return Optional.of(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC))
                .filter(time -> isOrdinary(time.getYear()))
                .map(time -> stored == Kind.TIMESTAMP_TZ ? time : time.toLocalDateTime());
    }

    private static boolean isOrdinary(int year) {
        return year >= 1 && year <= LAST_YEAR;
    }
}
