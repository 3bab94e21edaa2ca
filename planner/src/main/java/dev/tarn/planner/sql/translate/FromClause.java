package dev.tarn.planner.sql.translate;

import com.google.common.math.BigIntegerMath;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser.AliasContext;
import dev.tarn.parser.grammar.SqlParser.AliasedTableContext;
import dev.tarn.parser.grammar.SqlParser.ArgumentContext;
import dev.tarn.parser.grammar.SqlParser.CallContext;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.ComparisonContext;
import dev.tarn.parser.grammar.SqlParser.DescribedTableContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.FileTableContext;
import dev.tarn.parser.grammar.SqlParser.FromClauseContext;
import dev.tarn.parser.grammar.SqlParser.FunctionTableContext;
import dev.tarn.parser.grammar.SqlParser.JoinContext;
import dev.tarn.parser.grammar.SqlParser.LateralViewContext;
import dev.tarn.parser.grammar.SqlParser.NamedTableContext;
import dev.tarn.parser.grammar.SqlParser.NestedTableContext;
import dev.tarn.parser.grammar.SqlParser.PivotContext;
import dev.tarn.parser.grammar.SqlParser.QualifiedNameContext;
import dev.tarn.parser.grammar.SqlParser.QueryTableContext;
import dev.tarn.parser.grammar.SqlParser.StructContext;
import dev.tarn.parser.grammar.SqlParser.StructFieldContext;
import dev.tarn.parser.grammar.SqlParser.TableContext;
import dev.tarn.parser.grammar.SqlParser.TablePrimaryContext;
import dev.tarn.parser.grammar.SqlParser.TableSampleContext;
import dev.tarn.parser.grammar.SqlParser.UnpivotContext;
import dev.tarn.parser.grammar.SqlParser.ValueArgumentContext;
import dev.tarn.parser.grammar.SqlParser.ValuesTableContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.algebra.SeriesRel;
import dev.tarn.planner.sql.query.Relation;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of a FROM. Each may read the columns of those before it, with or without LATERAL. */
record FromClause(Context context) {
    Source translate(FromClauseContext syntax) {
        return translate(syntax.table());
    }

    Source translate(List<TableContext> tables) {
        Source rows = table(tables.get(0));
        for (TableContext next : tables.subList(1, tables.size())) {
            rows = new Joins(context, rows, next).cross(next);
        }
        return rows;
    }

    Source table(TableContext syntax) {
        if (syntax instanceof AliasedTableContext table) {
            return sampled(primary(table.tablePrimary(), table.alias()), table.tableSample());
        }
        if (syntax instanceof JoinContext join) {
            return Joins.of(join, table(join.table(0)), context);
        }
        if (syntax instanceof LateralViewContext view) {
            return new Joins(context, table(view.table()), view).lateralView(view);
        }
        if (syntax instanceof PivotContext pivot) {
            Query rows =
                    new Pivot(context, table(pivot.table())).rows(pivot.pivotColumn(), pivot.aliased(), pivot.name());
            return Source.of(rows, "").aliased(pivot.alias());
        }
        var unpivot = (UnpivotContext) syntax;
        Query rows = Unpivot.of(unpivot, new Scope(context, table(unpivot.table())));
        return Source.of(rows, "").aliased(unpivot.alias());
    }

    Source primary(TablePrimaryContext syntax, @Nullable AliasContext alias) {
        return unaliased(syntax).aliased(alias);
    }

    Source sampled(Source rows, @Nullable TableSampleContext syntax) {
        return syntax == null
                ? rows
                : new Sample(context, syntax.sample()).of(rows).aliased(syntax.alias());
    }

    private Source unaliased(TablePrimaryContext syntax) {
        if (syntax instanceof NamedTableContext table) {
            return named(table.qualifiedName());
        }
        if (syntax instanceof FileTableContext file) {
            String path = file.STRING() != null
                    ? SqlText.string(file.STRING())
                    : new Literals(context).parameter(file.PARAMETER());
            return of(
                    context.setting().tables().files(path, Spans.of(file)),
                    path.replaceFirst("(?s).*/", "").replaceFirst("(?s)\\..*", ""));
        }
        if (syntax instanceof FunctionTableContext function) {
            return function(function);
        }
        if (syntax instanceof DescribedTableContext described) {
            if (context.commonTables().stream().anyMatch(table -> CommonTable.reads(described, table.name()))) {
                throw Context.lacking(
                        described,
                        "DESCRIBE or SUMMARIZE of a query that an outer WITH names",
                        "Move the WITH inside the brackets.");
            }
            return of(context.setting().tables().described(described.description()), "");
        }
        if (syntax instanceof NestedTableContext nested) {
            return table(nested.table());
        }
        if (syntax instanceof ValuesTableContext values) {
            return Source.of(
                    new ListedRows(context)
                            .translate(values.valuesRow().stream()
                                    .map(row -> row.expressions().expression())
                                    .toList()),
                    "");
        }
        return Source.of(new Queries(context).translate(((QueryTableContext) syntax).query()), "");
    }

    private Source of(Relation relation, String table) {
        return Source.of(Query.of(relation, context.statement()), table, relation.shown());
    }

    Source named(QualifiedNameContext syntax) {
        List<String> parts = SqlText.parts(syntax);
        String name = parts.get(parts.size() - 1);
        return context.commonTables().stream()
                .filter(table -> parts.size() == 1 && table.name().equalsIgnoreCase(name))
                .findFirst()
                .map(table -> Source.of(table.uses().get(), name))
                .orElseGet(() -> of(context.setting().tables().named(parts, Spans.of(syntax)), name));
    }

    private Source function(FunctionTableContext syntax) {
        CallContext call = syntax.call();
        String name = Calls.nameOf(call);
        boolean isNumbered = syntax.ORDINALITY() != null;
        Optional<Relation> series =
                isNumbered ? Optional.empty() : series(call, new Scope(context, Source.unit(context)));
        if (series.isPresent()) {
            return of(series.orElseThrow(), name);
        }
        if (Unnesting.isList(name)) {
            return Unnesting.of(call, isNumbered, new Scope(context, Source.unit(context)))
                    .rows(false);
        }
        if (isNumbered) {
            throw Context.lacking(
                    syntax.ORDINALITY(), "WITH ORDINALITY for " + name, "Number the rows with row_number().");
        }
        List<Argument> arguments =
                Calls.argumentsOf(call).stream().map(this::option).toList();
        return of(context.setting().tables().function(name, arguments, Spans.of(call)), name);
    }

    /** One may also be written as {@code header = true}. */
    private Argument option(ArgumentContext syntax) {
        if (syntax instanceof ValueArgumentContext argument
                && argument.expression() instanceof ComparisonContext setting
                && setting.comparator().getText().equals("=")
                && Expressions.bare(setting.expression(0)) instanceof ColumnContext name) {
            return typesIn(setting.expression(1))
                    .orElseGet(() -> Translator.constant(context, setting.expression(1)))
                    .labelled(SqlText.name(name.name()));
        }
        return Translator.constant(context, syntax);
    }

    /** In an option such as <code>{'day': DATE}</code>, a type needs no quotes. */
    private static Optional<Argument> typesIn(ExpressionContext syntax) {
        if (!(Expressions.bare(syntax) instanceof StructContext struct)
                || !struct.structField().stream()
                        .allMatch(field -> Expressions.bare(field.expression()) instanceof ColumnContext)) {
            return Optional.empty();
        }
        List<StructFieldContext> fields = struct.structField();
        return Optional.of(Argument.of(Boxing.constantOf(
                fields.stream().map(field -> field.expression().getText()).toList(),
                Type.recordOf(fields.stream()
                        .map(field -> new Field(SqlText.name(field.getChild(0)), Type.STRING))
                        .toList()))));
    }

    /** If the call counts through constant integers, which then need no list. */
    Optional<Relation> series(CallContext call, Scope scope) {
        String name = Calls.nameOf(call);
        List<Argument> given =
                Unnesting.isSeries(name) ? new Expressions(scope).all(Calls.argumentsOf(call)) : List.of();
        List<Long> numbers = given.stream()
                .filter(argument -> Coercion.isInteger(argument.type()) || argument.isTextLiteral())
                .flatMap(argument ->
                        context
                                .constantOf(context.at(call, binder -> binder.cast(argument.value(), Type.LONG)), call)
                                .stream())
                .filter(number -> !number.absent())
                .map(Expr.Constant::bits)
                .toList();
        if (numbers.isEmpty() || numbers.size() < given.size() || numbers.size() > 3) {
            return Optional.empty();
        }
        long start = numbers.size() == 1 ? 0 : numbers.get(0);
        long step = numbers.size() == 3 ? numbers.get(2) : 1;
        if (step == 0) {
            throw Context.error(call, "The step is 0, so this would never end.", "Give another.");
        }
        BigInteger end = BigInteger.valueOf(numbers.get(numbers.size() == 1 ? 0 : 1))
                .add(BigInteger.valueOf(name.equals("range") ? 0 : Long.signum(step)));
        BigInteger count = BigIntegerMath.divide(
                end.subtract(BigInteger.valueOf(start)), BigInteger.valueOf(step), RoundingMode.CEILING);
        long rows = count.max(BigInteger.ZERO)
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
        return Optional.of(new Relation(
                new SeriesRel(
                        context.setting().cluster(),
                        start,
                        step,
                        rows,
                        context.binder(call).site()),
                List.of(name)));
    }
}
