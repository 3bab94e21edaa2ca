package dev.tarn.planner.source;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.csharp.Texts;
import dev.tarn.planner.job.BoundScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the tests that fail a job if its data breaks a rule, and that show the values which did. */
public record Violations(Binder binder) {
    /** A message has room for few, and each is code to compile. */
    private static final int MOST_COLUMNS_SHOWN = 12;

    /** True, or else a failure. The problem is worked out only then, and no rule moves the test to other rows. */
    public Expr unless(Expr holds, Expr problem, String fix) {
        Expr failure = binder.kernel("$violation", Type.BOOL, problem, Expr.Constant.of(fix));
        return new Expr.Apply(
                Op.CONDITIONAL, Type.BOOL, holds, Expr.Constant.of(true), Nulls.retype(failure, Type.BOOL));
    }

    /** An output that runs the test on all the rows, whatever else the job does. */
    public BoundScript.Output testing(RelNode rows, Expr test) {
        RelNode tested = Algebra.where(rows, Optional.of(test));
        RelNode counted =
                AggregateRel.of(tested, ImmutableBitSet.of(), List.of(AggregateCall.countRows()), false, binder.site());
        return BoundScript.Output.unread(counted, binder.site());
    }

    /** An ASSERT that there are none of these rows, whose first columns have the names. The message is a constant text. */
    public BoundScript.Output assertingNone(RelNode rows, List<String> names, String message) {
        RelNode found = AggregateRel.of(
                Algebra.compute(rows, List.of(rowText(names, Algebra.columns(rows)))),
                ImmutableBitSet.of(),
                List.of(
                        AggregateCall.countRows(),
                        AggregateCall.of(AggregateCall.Function.MIN, false, Type.STRING, 0, binder.site())),
                false,
                binder.site());
        Expr count = Algebra.columns(found).get(0);
        Expr example = Algebra.columns(found).get(1);
        Expr evidence = new Expr.Apply(
                Op.CONDITIONAL,
                Type.STRING,
                binder.call("$is_true", binder.call("=", count, Expr.Constant.of(Kind.LONG, 1))),
                joined(" One row breaks it: ", example, "."),
                joined(" ", count, " rows break it, such as ", example, "."));
        return asserting(found, Nulls.isNull(example), message, evidence);
    }

    /** An ASSERT of a condition on the one row. */
    public BoundScript.Output asserting(RelNode row, Expr holds, String message, Expr evidence) {
        String problem = message.isEmpty()
                ? "The assertion failed."
                : "The assertion failed: " + message + (message.matches("(?s).*[.!?]") ? "" : ".");
        return testing(row, unless(holds, joined(problem, evidence), "Nothing was published."));
    }

    /** Such as {@code (id = 1, city = 'Oslo')}, of the first columns. */
    public Expr rowText(List<String> names, List<Expr> values) {
        List<Object> parts = new ArrayList<>(List.of("("));
        for (int column = 0; column < Math.min(names.size(), MOST_COLUMNS_SHOWN); column++) {
            parts.add((column == 0 ? "" : ", ") + names.get(column) + " = ");
            parts.add(textOf(values.get(column)));
        }
        parts.add(names.size() > MOST_COLUMNS_SHOWN ? ", …)" : ")");
        return joined(parts.toArray());
    }

    /** For a value of either language. */
    public Expr textOf(Expr value) {
        Type type = value.type();
        Expr text = type.kind() == Kind.STRING
                ? joined("'", value, "'")
                : !holdsUsqlTypes(type)
                        ? binder.cast(value, Type.STRING)
                        : Texts.hasPlainText(type) ? joined(value) : Expr.Constant.of("…");
        return type.nullable()
                ? new Expr.Apply(Op.CONDITIONAL, Type.STRING, Nulls.isNull(value), Expr.Constant.of("NULL"), text)
                : text;
    }

    private static boolean holdsUsqlTypes(Type type) {
        return type.kind() == Kind.CHAR
                || type.kind() == Kind.DECIMAL
                || type.kind() == Kind.DATE_TIME
                || type.kind() == Kind.ROWS
                || type.arguments().stream().anyMatch(Violations::holdsUsqlTypes);
    }

    /** Each part is a string, or an expression that has plain text. */
    public static Expr joined(Object... parts) {
        return new Expr.Apply(
                Op.CONCAT,
                Type.STRING,
                Stream.of(parts)
                        .map(part -> part instanceof Expr value ? value : Expr.Constant.of((String) part))
                        .toList());
    }
}
