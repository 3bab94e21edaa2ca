package dev.tarn.planner.usql.query;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.UserRel;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.ForeignBinder;
import dev.tarn.planner.csharp.NotInLibrary;
import dev.tarn.planner.csharp.UserMembers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * {@code AGG<C>(…)}. In Java, C has a method {@code add} that takes the arguments, and a method {@code result}. In C#, it
 * is an {@code IAggregate}.
 */
record UserAggregate(
        Expr instance, List<Detail.UserMember> methods, List<Expr> arguments, Type resultType, boolean distinct) {
    static UserAggregate of(Expression.Aggregate syntax, ExpressionBinder rows) {
        if (syntax.typeArguments().size() != 1) {
            throw needsClass(syntax.span());
        }
        UserAggregate aggregate;
        try {
            aggregate = ofJava(
                    syntax,
                    rows.context().types().resolve(syntax.typeArguments().get(0)),
                    rows);
        } catch (NotInLibrary reason) {
            List<Expr> arguments = syntax.arguments().stream().map(rows::column).toList();
            Expr fold = new ForeignBinder(rows, reason)
                    .aggregation(
                            syntax.typeArguments().get(0),
                            arguments.stream().map(Expr::type).toList(),
                            syntax.span());
            aggregate =
                    new UserAggregate(fold, List.of(), arguments, fold.type().element(), syntax.distinct());
        }
        if (!aggregate.resultType().fitsColumn()
                || !aggregate.arguments().stream()
                        .allMatch(argument -> argument.type().fitsColumn())) {
            throw new ScriptError(
                    syntax.span(),
                    "An aggregate's arguments and its result must be of types that columns can have.",
                    "Change its methods.");
        }
        return aggregate;
    }

    private static ScriptError needsClass(Span span) {
        return new ScriptError(span, "AGG needs one of the script's own classes.", "Write AGG<MyClass>(column).");
    }

    private static UserAggregate ofJava(Expression.Aggregate syntax, Type type, ExpressionBinder rows) {
        Span span = syntax.span();
        var members = new UserMembers(rows.context().types().userClass(type).orElseThrow(() -> needsClass(span)), rows);
        Expr instance = members.call(new Name(Detail.UserMember.CONSTRUCTOR, span), List.of(), span);
        Expr.Apply add = members.callOnInstance(
                new Name("add", span),
                syntax.arguments().stream().map(Expression.Argument::of).toList(),
                span);
        Expr.Apply result = members.callOnInstance(new Name("result", span), List.of(), span);
        if (syntax.arguments().size() == 1) {
            Keys.over(rows).checkArgument(syntax, syntax.arguments().get(0), add.operand(0));
        }
        return new UserAggregate(
                instance,
                List.of((Detail.UserMember) add.detail(), (Detail.UserMember) result.detail()),
                argumentsOf(add),
                result.type(),
                syntax.distinct());
    }

    /** An array is already the sequence that a method takes. */
    private static List<Expr> argumentsOf(Expr.Apply add) {
        return add.operands().stream()
                .map(argument -> argument instanceof Expr.Apply cast
                                && cast.op() == Op.CAST
                                && !cast.type().fitsColumn()
                        ? cast.operand(0)
                        : argument)
                .toList();
    }

    /** Gives the keys, and then the result. */
    RelNode build(RelNode input, List<Expr> keys, Site site) {
        List<Expr> values = Stream.concat(keys.stream(), arguments().stream()).toList();
        List<String> names = IntStream.range(0, values.size())
                .mapToObj(index -> index < keys.size() ? "key" + (index + 1) : "value" + (index - keys.size() + 1))
                .toList();
        List<Field> produced = Stream.concat(
                        IntStream.range(0, keys.size())
                                .mapToObj(index -> new Field(
                                        names.get(index), keys.get(index).type())),
                        Stream.of(new Field("AGG", resultType())))
                .toList();
        var operation = new UserOperation(
                UserOperation.Role.AGGREGATE,
                instance,
                keys.size(),
                List.of(new UserOperation.Side(0, names)),
                produced,
                methods,
                names.stream().limit(keys.size()).collect(Collectors.toMap(key -> key, key -> key)));
        RelNode rows = Algebra.compute(input, values);
        return new UserRel(distinct ? Grouper.distinct(rows, site) : rows, operation, List.of(), site);
    }
}
