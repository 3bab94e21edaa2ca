package dev.tarn.planner.csharp;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import java.util.List;
import java.util.function.Function;

/** Binds a condition that rows must pass. Only those of its conjuncts that need .NET go there, so the others can still prune and join. */
public record Conjuncts(ExpressionBinder expressions) {
    public Expr filter(Expression syntax) {
        return byConjunct(syntax, expressions::condition);
    }

    /** A filter whose equalities are Tarn's own where they can be, so that a value from .NET can be a key. */
    public Expr joinCondition(Expression syntax) {
        return byConjunct(syntax, this::keyOrCondition);
    }

    private Expr byConjunct(Expression syntax, Function<Expression, Expr> conjunct) {
        if (!(syntax instanceof Expression.Binary both && both.operator().equals("&&"))) {
            return conjunct.apply(syntax);
        }
        try {
            return expressions.forParts(expressions.checked()).condition(syntax);
        } catch (NotInLibrary inSomePart) {
            return Expr.allOf(List.of(byConjunct(both.left(), conjunct), byConjunct(both.right(), conjunct)));
        }
    }

    private Expr keyOrCondition(Expression syntax) {
        Expr whole = expressions.condition(syntax);
        if (!(whole.isForeign()
                && syntax instanceof Expression.Binary equality
                && equality.operator().equals("=="))) {
            return whole;
        }
        List<Expr> sides = List.of(expressions.bind(equality.left()), expressions.bind(equality.right()));
        // C# compares arrays, maps and objects by their identity, or by an operator of their own.
        return sides.stream().map(Expr::type).allMatch(Conjuncts::isScalar)
                ? new OperatorBinder("==", expressions.checked(), equality.span()).binary(sides.get(0), sides.get(1))
                : whole;
    }

    private static boolean isScalar(Type type) {
        return type.fitsColumn() && (type.kind() == Kind.STRING || !type.kind().isReference());
    }
}
