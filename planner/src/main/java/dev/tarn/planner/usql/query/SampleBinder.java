package dev.tarn.planner.usql.query;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.Query;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.LimitRel;
import dev.tarn.planner.algebra.WindowRel;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The samplers. */
public record SampleBinder(Query.Sample syntax, Rowset input, ExpressionBinder rows) {
    public Rowset bind() {
        String method = syntax.method().text();
        int amounts = method.equals("DISTINCT") ? 2 : 1;
        if (syntax.amounts().size() != amounts) {
            throw new ScriptError(
                    syntax.method().span(),
                    method + " has the wrong number of arguments.",
                    amounts == 1 ? "Give it a fraction." : "Give it a fraction and a number of rows.");
        }
        Expression first = syntax.amounts().get(0);
        if (method.equals("ANY")) {
            return input.with(new LimitRel(
                    input.plan(),
                    List.of(),
                    0,
                    Amounts.count(first, 0, rows),
                    Sites.of(syntax.method().span())));
        }
        double fraction = Amounts.fraction(first, rows);
        Expr weight = Expr.Constant.of(1 / fraction);
        Expr drawn = new Expr.Apply(
                Op.LESS,
                Type.BOOL,
                method.equals("UNIVERSE") ? fractionOfKeys() : random(first),
                Expr.Constant.of(fraction));
        if (!method.equals("DISTINCT")) {
            return weighted(Algebra.where(input.plan(), Optional.of(drawn)), weight);
        }
        RelNode numbered = numberedAtRandom();
        Expr guaranteed = new Expr.Apply(
                Op.LESS_OR_EQUAL,
                Type.BOOL,
                Algebra.columns(numbered).get(Algebra.width(numbered) - 1),
                Expr.Constant.of(Kind.LONG, Amounts.count(syntax.amounts().get(1), 0, rows)));
        return weighted(
                Algebra.where(numbered, Optional.of(new Expr.Apply(Op.OR, Type.BOOL, guaranteed, drawn))),
                new Expr.Apply(Op.CONDITIONAL, Type.DOUBLE, guaranteed, Expr.Constant.of(1.0), weight));
    }

    /** Each place in the script has random numbers of its own. */
    private static Expr random(Expression place) {
        return new Expr.Apply(Op.FRACTION, List.of(), Type.DOUBLE, false, Sites.of(place.span()));
    }

    /** Keys that would join give the same fraction, whichever integer types they have. */
    private Expr fractionOfKeys() {
        List<Expr> keys = syntax.keys().stream()
                .map(Keys.over(rows)::bind)
                .map(key ->
                        Nulls.retype(key.asKey(), (key.type().kind().isIntegral() ? Type.LONG : key.type()).orNull()))
                .toList();
        return new Expr.Apply(Op.FRACTION, Type.DOUBLE, new Expr.Apply(Op.PACK, Type.STATE, keys));
    }

    private RelNode numberedAtRandom() {
        var projector = new Projector(input.plan());
        List<Integer> keys = syntax.keys().stream()
                .map(key -> projector.add(Keys.over(rows).bind(key)))
                .toList();
        List<Plan.SortKey> order =
                List.of(projector.sortKey(random(syntax.amounts().get(1)), false));
        var number =
                new WindowCall(WindowCall.Function.ROW_NUMBER, List.of(), WindowFrame.PARTITION, 0, null, Type.LONG);
        return WindowRel.over(
                projector.build(),
                keys,
                order,
                List.of(number),
                Sites.of(syntax.method().span()));
    }

    private Rowset weighted(RelNode sampled, Expr weight) {
        RelNode plan = Algebra.compute(
                sampled,
                Stream.concat(input.columns().stream(), syntax.weight().stream().map(unused -> weight))
                        .toList());
        return input.beside(
                new Rowset(plan, syntax.weight().stream().map(Name::text).toList()), plan);
    }
}
