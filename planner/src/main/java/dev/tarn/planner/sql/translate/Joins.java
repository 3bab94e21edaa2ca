package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.JoinType;
import dev.tarn.parser.grammar.SqlParser.AliasContext;
import dev.tarn.parser.grammar.SqlParser.AliasedTableContext;
import dev.tarn.parser.grammar.SqlParser.FunctionTableContext;
import dev.tarn.parser.grammar.SqlParser.JoinContext;
import dev.tarn.parser.grammar.SqlParser.JoinTypeContext;
import dev.tarn.parser.grammar.SqlParser.LateralViewContext;
import dev.tarn.parser.grammar.SqlParser.TableContext;
import dev.tarn.parser.grammar.SqlParser.TablePrimaryContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.standard.Block;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Joins a further table to those that a FROM has so far. */
record Joins(Context context, Source left, ParseTree place) {
    Source cross(TableContext syntax) {
        return unnested(syntax, false).orElseGet(() -> inner(right(syntax)));
    }

    Source inner(Source right) {
        return both(left.block().join(right.block(), JoinType.INNER, List.of()), right);
    }

    private Source both(Block rows, Source right) {
        return new Source(
                rows,
                Stream.concat(left.entries().stream(), right.entries().stream()).toList(),
                List.of());
    }

    private Source right(TableContext syntax) {
        return lateral(from -> from.table(syntax));
    }

    private Source lateral(Function<FromClause, Source> translation) {
        var scope = new Scope(context, left);
        Source right = translation.apply(new FromClause(context.within(scope)));
        if (!scope.pending().all(Pending.Aggregated.class).isEmpty()) {
            throw Context.error(
                    place, "An aggregate here reads only the tables before it.", "Group those in a subquery.");
        }
        return right;
    }

    private Optional<Source> unnested(TableContext syntax, boolean keepsEmpty) {
        return syntax instanceof AliasedTableContext table && table.tableSample() == null
                ? unnested(table.tablePrimary(), table.alias(), keepsEmpty)
                : Optional.empty();
    }

    /** The elements of the left side's lists need no join. */
    private Optional<Source> unnested(TablePrimaryContext syntax, @Nullable AliasContext alias, boolean keepsEmpty) {
        var scope = new Scope(context, left);
        if (!(syntax instanceof FunctionTableContext function)
                || !Unnesting.isList(Calls.nameOf(function.call()))
                || new FromClause(context).series(function.call(), scope).isPresent()) {
            return Optional.empty();
        }
        Source elements = Unnesting.of(function.call(), function.ORDINALITY() != null, scope)
                .rows(keepsEmpty)
                .aliased(alias);
        return Optional.of(both(elements.block(), elements));
    }

    /** Spark's form. */
    Source lateralView(LateralViewContext syntax) {
        if (!Unnesting.isExplosion(Calls.nameOf(syntax.call()))) {
            throw Context.lacking(
                    syntax.call(), "LATERAL VIEW " + Calls.nameOf(syntax.call()), "Use UNNEST(…) WITH ORDINALITY.");
        }
        Source elements =
                Unnesting.of(syntax.call(), false, new Scope(context, left)).rows(syntax.OUTER() != null);
        List<String> names = SqlText.names(syntax.name());
        if (names.size() - 1 != elements.entries().size()) {
            throw Context.error(
                    syntax.call(), "This gives " + elements.entries().size() + " columns.", "Give each a name.");
        }
        return both(
                elements.block(),
                Source.of(elements.toQuery().named(names.subList(1, names.size())), names.get(0), names.size()));
    }

    static Source of(JoinContext syntax, Source left, Context context) {
        return new Joins(context, typeOf(syntax).keepsUnmatchedRight() ? Presence.marked(left, syntax) : left, syntax)
                .join(syntax);
    }

    private static JoinType typeOf(JoinContext syntax) {
        JoinTypeContext kind = syntax.joinType();
        return kind == null || kind.INNER() != null
                ? JoinType.INNER
                : kind.RIGHT() != null ? JoinType.RIGHT : kind.FULL() != null ? JoinType.FULL : JoinType.LEFT;
    }

    private Source join(JoinContext syntax) {
        if (syntax.POSITIONAL() != null) {
            throw Context.lacking(syntax.POSITIONAL(), "POSITIONAL JOIN", "Join on row_number() OVER (ORDER BY …).");
        }
        JoinTypeContext kind = syntax.joinType();
        JoinType type = typeOf(syntax);
        boolean filters = kind != null && (kind.SEMI() != null || kind.ANTI() != null);
        boolean isPlain = syntax.expression() != null
                && syntax.expression().getText().equalsIgnoreCase("true")
                && !filters
                && !Presence.isNeeded(syntax);
        Optional<Source> unnested = syntax.CROSS() != null && syntax.tableSample() == null
                ? unnested(syntax.tablePrimary(), syntax.alias(), false)
                : isPlain && !type.keepsUnmatchedRight()
                        ? unnested(syntax.table(1), type == JoinType.LEFT)
                        : Optional.empty();
        if (unnested.isPresent()) {
            return unnested.orElseThrow();
        }
        Source given = syntax.tablePrimary() == null
                ? right(syntax.table(1))
                : lateral(from ->
                        from.sampled(from.primary(syntax.tablePrimary(), syntax.alias()), syntax.tableSample()));
        Source right = type == JoinType.LEFT || type == JoinType.FULL ? Presence.marked(given, syntax) : given;
        if (syntax.CROSS() != null) {
            return inner(right);
        }
        if (type.keepsUnmatchedRight()
                && right.block().outer().intersects(left.block().columns())) {
            throw Context.error(
                    syntax.table(1),
                    "The right side of a RIGHT or FULL join cannot read the left.",
                    "Use an inner or a LEFT join.");
        }
        var scope = new Scope(context, inner(right));
        JoinCondition condition = syntax.expression() != null
                ? JoinCondition.on(syntax.expression(), scope)
                : JoinCondition.using(syntax, left, right, type, context);
        if (filters) {
            Block partners = scope.pending().filter(right.block(), condition.test(), place);
            return new Source(
                    left.block()
                            .asOneTable()
                            .filterBy(partners, requireNonNull(kind).SEMI() != null),
                    left.entries(),
                    left.order());
        }
        Block rows = syntax.ASOF() != null
                ? new AsOfJoin(context, left.block(), right.block(), syntax).rows(condition.test(), type)
                : paired(right.block(), type, condition.test(), scope.pending());
        return new Source(rows, condition.entries(), List.of());
    }

    /** An outer join's subqueries are added to the side that they read. */
    Block paired(Block right, JoinType type, Expr test, Pending pending) {
        List<Expr> tests = Truth.conjuncts(test);
        int[] subqueries =
                Block.columnsIn(tests).stream().filter(pending::defines).toArray();
        if (subqueries.length > 0 && type == JoinType.INNER) {
            return pending.filter(left.block().join(right, type, List.of()), test, place);
        }
        boolean readsBoth = IntStream.of(subqueries)
                .mapToObj(column -> pending.sourcesOf(ImmutableBitSet.of(column)))
                .anyMatch(read -> read.intersects(left.block().columns()) && read.intersects(right.columns()));
        if (readsBoth) {
            return laterally(right, type, test, pending);
        }
        Block first = left.block();
        Block second = right;
        for (int column : subqueries) {
            ImmutableBitSet read = pending.sourcesOf(ImmutableBitSet.of(column));

            if (read.intersects(left.block().columns())) {
                first = pending.supply(first, context.statement().column(column), place);
            } else {
                second = pending.supply(second, context.statement().column(column), place);
            }
        }
        return first.join(second, type, tests);
    }

    /** Each row of the side that is kept looks for its partners. */
    private Block laterally(Block right, JoinType type, Expr test, Pending pending) {
        if (type == JoinType.FULL) {
            throw Context.lacking(
                    place,
                    "subqueries that read both sides of a FULL join in its condition",
                    "Unite a LEFT join with an ANTI join.");
        }
        return type == JoinType.LEFT
                ? left.block().join(pending.filter(right, test, place), JoinType.LEFT, List.of())
                : right.join(pending.filter(left.block(), test, place), JoinType.LEFT, List.of());
    }
}
