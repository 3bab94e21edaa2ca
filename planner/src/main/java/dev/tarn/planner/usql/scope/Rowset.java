package dev.tarn.planner.usql.scope;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Limits;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptLimits;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.csharp.Conversions;
import dev.tarn.planner.csharp.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** A plan, and the names of its columns, which Calcite is free to forget. Each column has the alias of its source. */
public record Rowset(RelNode plan, List<String> sources, List<String> names) {
    public Rowset(RelNode plan, List<String> names) {
        this(plan, Collections.nCopies(names.size(), ""), names);
    }

    public Rowset as(String alias) {
        return new Rowset(plan, Collections.nCopies(names.size(), alias), names);
    }

    public Rowset with(RelNode sameColumns) {
        return new Rowset(sameColumns, sources, names);
    }

    /** A plan that has this rowset's columns and then the other's. */
    public Rowset beside(Rowset other, RelNode both) {
        return new Rowset(
                both,
                Stream.concat(sources.stream(), other.sources.stream()).toList(),
                Stream.concat(names.stream(), other.names.stream()).toList());
    }

    public List<Expr> columns() {
        return Algebra.columns(plan);
    }

    /** Its names must be unique. */
    public Map<String, Expr> columnsByName() {
        Map<String, Expr> byName = new LinkedHashMap<>();
        columns().forEach(column -> byName.put(names.get(((Expr.Input) column).index()), column));
        return byName;
    }

    public List<Field> fields() {
        List<Expr> columns = columns();
        return IntStream.range(0, names.size())
                .mapToObj(
                        index -> new Field(names.get(index), columns.get(index).type()))
                .toList();
    }

    /** The columns as the fields, by position. */
    public Rowset convertedTo(List<Field> fields, Span span) {
        checkWidth(names.size(), fields, span);
        List<Expr> values = new ArrayList<>();
        for (Expr column : columns()) {
            Field field = fields.get(values.size());
            if (!Conversions.isImplicit(column, field.type())) {
                throw new ScriptError(
                        span,
                        "The rowset's column '" + names.get(values.size()) + "' has type " + column.type() + ", but '"
                                + field.name() + "' has type " + field.type() + ".",
                        "Cast or convert it in the SELECT. Columns are matched by position.");
            }
            values.add(Conversions.convert(column, field.type(), span));
        }
        return new Rowset(
                Algebra.compute(plan, values), fields.stream().map(Field::name).toList());
    }

    /** The columns as the fields: by name if they have the same names, and otherwise by position. */
    public Rowset matchedTo(List<Field> fields, Span span) {
        List<String> wanted = fields.stream().map(Field::name).toList();
        Rowset ordered = new HashSet<>(wanted).equals(new HashSet<>(names))
                ? new Rowset(
                        Algebra.compute(
                                plan, wanted.stream().map(columnsByName()::get).toList()),
                        wanted)
                : this;
        return ordered.convertedTo(fields, span);
    }

    /** For a place that stores or reads a column without .NET. */
    public static void refuseUserType(Field column, Span span) {
        if (column.type().holdsUserTypes()) {
            throw new ScriptError(
                    span,
                    "The column '" + column.name() + "' has the user-defined type " + column.type()
                            + ", which only C# can read or write.",
                    "Select a string or a number from it first.");
        }
    }

    public static void checkWidth(int width, List<Field> fields, Span span) {
        if (width != fields.size()) {
            throw new ScriptError(
                    span,
                    "There are " + width + " columns here, but " + fields.size() + " are needed.",
                    fields.stream()
                            .map(field -> field.name() + " " + field.type())
                            .collect(Collectors.joining(", ", "Give these, in order: ", ".")));
        }
    }

    public Scope scope() {
        return scope(columns());
    }

    /** The names, for the given inputs. */
    public Scope scope(List<Expr> inputs) {
        return new Scope(IntStream.range(0, names.size())
                .mapToObj(
                        index -> new Scope.Entry(sources.get(index), names.get(index), (Expr.Input) inputs.get(index)))
                .toList());
    }

    public static List<String> uniqueNames(List<Name> names) {
        if (names.size() > Limits.COLUMNS) {
            throw ScriptLimits.exceeded(
                    names.get(Limits.COLUMNS).span(),
                    "This rowset has more columns",
                    Limits.COLUMNS,
                    "Hold the values in rows, or in a SQL.ARRAY or SQL.MAP.");
        }
        Set<String> seen = new LinkedHashSet<>();
        for (Name name : names) {
            if (!seen.add(name.text())) {
                throw new ScriptError(
                        name.span(),
                        "There are two columns named '" + name.text() + "'.",
                        "Rename one of them. In a SELECT, list the columns and use AS.");
            }
        }
        return List.copyOf(seen);
    }
}
