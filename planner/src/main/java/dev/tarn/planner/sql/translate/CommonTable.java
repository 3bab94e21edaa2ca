package dev.tarn.planner.sql.translate;

import com.google.common.base.Suppliers;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.grammar.SqlParser.CommonTableContext;
import dev.tarn.parser.grammar.SqlParser.NamedTableContext;
import dev.tarn.parser.grammar.SqlParser.QualifiedNameContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.grammar.SqlParser.SetOperationContext;
import dev.tarn.parser.grammar.SqlParser.TableBodyContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RecursiveUnionRel;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.rel.RelNode;

/** A query that WITH has named. It is planned at its first use, and its rows are computed once for all its uses. */
record CommonTable(String name, Supplier<Query> uses) {
    static CommonTable of(CommonTableContext syntax, Context context, boolean mayRecur) {
        String name = SqlText.name(syntax.name());
        Supplier<Query> translation = () -> {
            Query query = mayRecur && reads(syntax.query(), name)
                    ? recursive(syntax, context)
                    : new Queries(context).translate(syntax.query());
            return query.named(Source.renamed(query.names(), syntax.columnNames()));
        };
        Supplier<Optional<Relation>> shared = Suppliers.memoize(() -> Optional.of(translation.get())
                .filter(query -> !query.isCorrelated())
                .map(query -> context.at(syntax, query::toRelation)));
        return new CommonTable(
                name,
                () -> (syntax.NOT() == null ? shared.get() : Optional.<Relation>empty())
                        .map(relation -> Query.of(relation, context.statement()))
                        .orElseGet(translation));
    }

    static boolean reads(ParseTree tree, String name) {
        if (tree instanceof NamedTableContext || tree instanceof TableBodyContext) {
            List<String> parts =
                    SqlText.parts(((ParserRuleContext) tree).getRuleContext(QualifiedNameContext.class, 0));
            return parts.size() == 1 && parts.get(0).equalsIgnoreCase(name);
        }
        return IntStream.range(0, tree.getChildCount()).anyMatch(child -> reads(tree.getChild(child), name));
    }

    private static Query recursive(CommonTableContext syntax, Context outer) {
        String name = SqlText.name(syntax.name());
        QueryContext query = syntax.query();
        if (!(query.queryBody() instanceof SetOperationContext union)
                || union.UNION() == null
                || reads(union.queryBody(0), name)) {
            // Nothing can recur in it, so the name is some table's.
            return new Queries(outer).translate(query);
        }
        if (query.orderBy() != null || query.limits() != null || union.NAME() != null) {
            throw Context.error(
                    query,
                    "A recursive query has no ORDER BY, LIMIT or BY NAME.",
                    "Put that in the query which reads it.");
        }
        Context context = new Queries(outer).withCommonTables(query.withClause());
        Relation seed = planned(new Queries(context).body(union.queryBody(0)), List.of(), union.queryBody(0), context);
        List<String> names = Source.renamed(seed.names(), syntax.columnNames());
        UnaryOperator<RelNode> step = previous -> {
            var self = new CommonTable(name, () -> Query.of(new Relation(previous, names), context.statement()));
            return planned(
                            new Queries(context.with(self)).body(union.queryBody(1)),
                            RelTypes.schemaOf(previous),
                            union.queryBody(1),
                            context)
                    .plan();
        };
        RelNode rows = context.at(
                syntax, binder -> RecursiveUnionRel.of(seed.plan(), step, SetOperation.keepsAll(union), binder.site()));
        return Query.of(new Relation(rows, names), context.statement());
    }

    /** In the given types, or with none in its own. */
    private static Relation planned(Query part, List<Type> types, ParseTree place, Context context) {
        if (part.isCorrelated()) {
            throw Context.lacking(
                    place,
                    "recursive queries that read an outer query's columns",
                    "Make those columns part of the recursion.");
        }
        if (!types.isEmpty() && types.size() != part.values().size()) {
            throw SetOperation.widthsDiffer(place, types.size(), part.values().size());
        }
        return context.at(place, binder -> {
            List<Expr> values = new ArrayList<>();
            for (Expr value : part.values()) {
                Type own = value.type().kind() == Kind.UNKNOWN ? Type.INT : value.type();
                values.add(binder.cast(value, types.isEmpty() ? own : types.get(values.size())));
            }
            Relation rows = new Query(part.block(), part.names(), values, List.of()).toRelation(binder);
            List<Type> nullable =
                    RelTypes.schemaOf(rows.plan()).stream().map(Type::orNull).toList();
            return new Relation(
                    Algebra.convert(
                            rows.plan(), RelTypes.of(rows.plan().getCluster()).rowOf(nullable)),
                    rows.names());
        });
    }
}
