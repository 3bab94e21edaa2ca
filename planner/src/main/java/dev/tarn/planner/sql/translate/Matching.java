package dev.tarn.planner.sql.translate;

import com.google.common.collect.Lists;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.grammar.SqlParser.ColumnNamesContext;
import dev.tarn.parser.grammar.SqlParser.DeleteContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.LabelContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.WindowRel;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.sql.query.ChangedTable;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The queries of a DELETE, an UPDATE or a MERGE. One of them {@linkplain #judged judges} the table's rows. The caller may run
 * that over any part of the table, and hands the result to the others.
 */
public final class Matching {
    /** The number of the clause that applies to a row, if none changes it. */
    public static final Expr.Constant NO_CLAUSE = Expr.Constant.of(Kind.INT, 0);

    private final Context context;
    private final ChangeStatement change;
    private final ChangedTable target;
    private final Binder binder;
    private final Optional<PlannedSource> source;
    private final MatchCondition condition;
    private final PlannedSource judged;

    Matching(Context context, ChangeStatement change, ChangedTable target) {
        this.context = context;
        this.change = change;
        this.target = target;
        binder = context.binder(change.syntax());
        Relation rows = target.rows();
        List<Scope.Entry> names = Source.of(Query.of(rows, context.statement()), target.name(), rows.shown())
                .entries();
        PlannedSource.Use own = new PlannedSource(rows.plan(), names).useIn(context.statement());
        source = change.sources().isEmpty() ? Optional.empty() : Optional.of(plannedSource());
        Optional<PlannedSource.Use> other = source.map(planned -> planned.useIn(context.statement()));
        var joins = new Joins(context, own.source(), change.syntax());
        var both =
                new Scope(context, other.map(use -> joins.inner(use.source())).orElse(own.source()));
        Expr test = testIn(both, own, other);
        condition = MatchCondition.of(test, both.pending(), own, other);
        judged = change.pairsRows()
                ? judgePairs(own, other.orElseThrow(), both, test)
                : judgeRows(own, other, both, test);
    }

    /** A row's number tells it from an equal one, and shows after an outer join whether there was any. */
    private PlannedSource plannedSource() {
        Source rows = new FromClause(context).translate(change.sources());
        PlannedSource planned = PlannedSource.of(rows.entries(), List.of(), rows.block(), binder);
        return !change.pairsRows()
                ? planned
                : planned.with(WindowRel.of(
                        planned.plan(),
                        ImmutableBitSet.of(),
                        List.of(),
                        List.of(WindowCall.ranking(WindowCall.Function.ROW_NUMBER)),
                        binder.site()));
    }

    private Expr testIn(Scope both, PlannedSource.Use own, Optional<PlannedSource.Use> other) {
        ColumnNamesContext keys = change.keys();
        if (keys == null) {
            return conditionIn(both, change.condition());
        }
        Stream<Expr> tests = keys.label().stream()
                .map(name ->
                        context.at(name, at -> at.call("=", columnOf(own, name), columnOf(other.orElseThrow(), name))));
        return binder.call("$and", tests.toArray(Expr[]::new));
    }

    private Expr columnOf(PlannedSource.Use side, LabelContext name) {
        var scope = new Scope(context, side.source());
        return scope.column("", SqlText.name(name), name)
                .orElseThrow(() -> Context.error(
                        name,
                        "The table and the source must both have the column '" + SqlText.name(name) + "'.",
                        Suggestions.instead(SqlText.name(name), scope.knownNames())))
                .value();
    }

    private static Expr conditionIn(Scope scope, @Nullable ExpressionContext syntax) {
        return syntax == null
                ? Expr.Constant.of(true)
                : scope.pending().allowedIn("this condition", false, new Expressions(scope).condition(syntax), syntax);
    }

    private PlannedSource judgeRows(PlannedSource.Use own, Optional<PlannedSource.Use> other, Scope both, Expr test) {
        Pending pending = both.pending();
        Expr matches = other.<Expr>map(partners -> pending.add(
                        new Pending.Exists(pending.filter(partners.source().block(), test, change.syntax())),
                        Type.BOOL))
                .orElse(test);
        Expr clause = change.clauses().get(0).constant();
        for (Expr part : Lists.reverse(MatchCondition.testsOf(matches))) {
            clause = choice(part, clause, NO_CLAUSE);
        }
        Block rows = pending.supply(own.source().block(), clause, change.syntax());
        return PlannedSource.of(own.source().entries(), List.of(clause), rows, binder);
    }

    private PlannedSource judgePairs(PlannedSource.Use own, PlannedSource.Use other, Scope both, Expr test) {
        Block rows = new Joins(context, own.source(), change.syntax())
                .paired(other.source().block(), JoinType.LEFT, test, both.pending());
        var alone = new Scope(context, own.source());
        Expr matched = clauseOf(ChangeClause.Rows.MATCHED, both);
        Expr unmatched = clauseOf(ChangeClause.Rows.ONLY_IN_TARGET, alone);
        rows = alone.pending()
                .supply(both.pending().supply(rows, matched, change.syntax()), unmatched, change.syntax());
        Expr clause = choice(Nulls.isNotNull(other.last()), matched, unmatched);
        return PlannedSource.of(both.source().entries(), List.of(other.last(), clause), rows, binder);
    }

    /** The number of the first clause for such rows whose condition holds. */
    private Expr clauseOf(ChangeClause.Rows rows, Scope scope) {
        Expr chosen = NO_CLAUSE;
        for (ChangeClause clause : Lists.reverse(change.clausesFor(rows))) {
            chosen = choice(conditionIn(scope, clause.condition()), clause.constant(), chosen);
        }
        return chosen;
    }

    private Expr choice(Expr test, Expr then, Expr otherwise) {
        if (test.equals(Expr.Constant.of(true))) {
            return then;
        }
        Type type = otherwise
                .type()
                .withNullable(then.type().nullable() || otherwise.type().nullable());
        return new Expr.Apply(
                Op.CONDITIONAL,
                type,
                binder.call("$is_true", test),
                Nulls.retype(then, type),
                Nulls.retype(otherwise, type));
    }

    /**
     * Each row of the table with its columns first, and last the number of the clause that changes it. If the statement
     * {@linkplain #source pairs rows}, one comes for each partner, and the column before the last has the partner's number.
     */
    public RelNode judged() {
        return judged.plan();
    }

    /** The rows that the table's are paired with, if they are. The last column numbers them. */
    public Optional<RelNode> source() {
        return source.filter(rows -> change.pairsRows()).map(PlannedSource::plan);
    }

    public MatchCondition condition() {
        return condition;
    }

    public boolean changesUnmatchedRows() {
        return !change.clausesFor(ChangeClause.Rows.ONLY_IN_TARGET).isEmpty();
    }

    public boolean changesRows() {
        return !change.clausesThat(ChangeClause.Verb.UPDATE).isEmpty()
                || !change.clausesThat(ChangeClause.Verb.DELETE).isEmpty();
    }

    public boolean inserts() {
        return !change.clausesThat(ChangeClause.Verb.INSERT).isEmpty();
    }

    /** Whether it deletes just the rows that pass the condition's filters. */
    public boolean isPlainDelete() {
        return change.syntax() instanceof DeleteContext && source.isEmpty() && condition.isOnlyFilters();
    }

    /** What the judged rows become, in the stored types. */
    public RelNode survivors(RelNode judgedRows) {
        PlannedSource.Use use = judged.with(judgedRows).useIn(context.statement());
        Block rows = use.source().block();
        for (ChangeClause delete : change.clausesThat(ChangeClause.Verb.DELETE)) {
            rows = rows.filter(binder.call("<>", use.last(), delete.constant()));
        }
        List<Scope.Entry> entries = use.source().entries();
        int width = target.rows().names().size();
        return assigned(
                rows,
                use.last(),
                ChangeClause.Verb.UPDATE,
                new Source(rows, entries.subList(0, width), List.of()),
                new Source(rows, entries.subList(width, entries.size()), List.of()),
                Plan.select(List.copyOf(use.columns()), target.storedAt()));
    }

    /** What these rows of the {@link #source} add to the table, in the stored types. */
    public RelNode inserted(RelNode unmatched) {
        Source use =
                source.orElseThrow().with(unmatched).useIn(context.statement()).source();
        var scope = new Scope(context, use);
        Expr chosen = clauseOf(ChangeClause.Rows.ONLY_IN_SOURCE, scope);
        Expr.Input clause = context.statement().newColumn(Type.INT);
        Block rows = scope.pending()
                .supply(use.block(), chosen, change.syntax())
                .compute(Map.of(clause, chosen))
                .filter(binder.call("<>", clause, NO_CLAUSE));
        List<Expr> nulls = Plan.select(RelTypes.schemaOf(target.rows().plan()), target.storedAt()).stream()
                .<Expr>map(Expr.Constant::nullOf)
                .toList();
        return assigned(rows, clause, ChangeClause.Verb.INSERT, new Source(rows, List.of(), List.of()), use, nulls);
    }

    /** Each value is worked out only for the rows of its own clause. */
    private RelNode assigned(
            Block input, Expr chosen, ChangeClause.Verb verb, Source own, Source other, List<Expr> otherwise) {
        Block rows = input;
        List<Expr> values = new ArrayList<>(otherwise);
        for (ChangeClause clause : change.clausesThat(verb)) {
            var scope = new Scope(
                    context,
                    clause.rows() == ChangeClause.Rows.ONLY_IN_TARGET
                            ? own
                            : new Source(
                                    rows,
                                    Stream.concat(own.entries().stream(), other.entries().stream())
                                            .toList(),
                                    List.of()));
            Map<Integer, Expr> given = clause.values(target, scope, other.shown());
            rows = scope.pending().supply(rows, List.copyOf(given.values()), clause.action());
            Expr applies = binder.call("=", chosen, clause.constant());
            given.forEach((column, value) -> values.set(column, choice(applies, value, values.get(column))));
        }
        return context.statement().plan(rows, values, binder);
    }
}
