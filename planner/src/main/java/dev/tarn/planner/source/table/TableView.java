package dev.tarn.planner.source.table;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.csharp.Sites;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * A table's columns in the types of one language, and the way of its rows to and from those.
 *
 * @param inSql whether that is SQL
 */
public record TableView(Table table, boolean inSql, Span span) {
    /** It holds the whole part of any of U-SQL's decimals, and is what other tools see in a table's files. */
    private static final Type USUAL_DECIMAL = Type.decimal(Digits.USUAL_PRECISION, Digits.USUAL_SCALE);

    public List<Field> columns() {
        if (table.definition().sqlTypes() == inSql) {
            return table.columns();
        }
        return table.columns().stream()
                .map(column ->
                        new Field(column.name(), inSql ? sqlType(column.type()) : usqlType(column.type(), column)))
                .toList();
    }

    private static Type sqlType(Type type) {
        Type other = switch (type.kind()) {
            case CHAR -> Type.STRING;
            case DECIMAL -> USUAL_DECIMAL;
            case DATE_TIME -> Type.TIMESTAMP;
            default ->
                type.withArguments(type.arguments().stream()
                        .map(part -> sqlType(part).orNull())
                        .toList());
        };
        return other.withNullable(type.nullable());
    }

    private Type usqlType(Type type, Field column) {
        Type other = switch (type.kind()) {
            case SHORT_DECIMAL, LONG_DECIMAL -> Type.of(Kind.DECIMAL);
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> Type.of(Kind.DATE_TIME);
            case TIME, INTERVAL, RECORD ->
                throw new ScriptError(
                        span,
                        "The column '" + column.name() + "' of " + table.key() + " holds a " + SqlTypes.nameOf(type)
                                + ", for which U-SQL has no type.",
                        "In SQL, copy the table without that column, or with it cast to VARCHAR.");
            default ->
                type.withArguments(type.arguments().stream()
                        .map(part -> usqlType(part, column))
                        .toList());
        };
        return other.withNullable(type.nullable());
    }

    /** The rows have the table's own types. Any further columns are left out. */
    RelNode shown(RelNode stored) {

        return Algebra.compute(stored, shown(Algebra.columns(stored)));
    }

    public List<Expr> shown(List<Expr> stored) {
        List<Field> shown = columns();
        return IntStream.range(0, shown.size())
                .mapToObj(column -> converted(stored.get(column), shown.get(column), false))
                .toList();
    }

    /** Takes a value of the view's type for the column to the table's own. */
    public Expr stored(Expr value, int column) {
        return converted(value, table.columns().get(column), true);
    }

    private Expr converted(Expr value, Field column, boolean rounds) {
        return value.type().isLike(column.type())
                ? value
                : binder().kernel("$other_language", column.type(), value, Expr.Constant.of(rounds), nameOf(column));
    }

    private Expr nameOf(Field column) {
        return Expr.Constant.of("the column '" + column.name() + "' of " + table.key());
    }

    Binder binder() {
        return Binder.inUtc(Sites.of(span));
    }
}
