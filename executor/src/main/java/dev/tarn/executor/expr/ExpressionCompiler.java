package dev.tarn.executor.expr;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.runtime.Cell;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns an expression into an object that one thread may use. */
public final class ExpressionCompiler {
    /** Among more expressions than this, compiling each would cost more than its inlined constants save. */
    private static final int MOST_WITH_OWN_CLASS = 32;

    private ExpressionCompiler() {}

    public static RowFilter filter(Expr condition, EvaluationContext evaluation) {
        var source = new JavaSource(true);
        Value passes = new Translator(source, evaluation).plain(Parts.cut(condition));
        source.line("selected[count] = row;");
        source.line("count += %s ? 1 : 0;", passes.code());
        return Classes.instantiate(
                RowFilter.class,
                source.toClass(
                        RowFilter.class,
                        "int select(Batch batch, int[] selected)",
                        "int row = 0; int count = 0;",
                        "return count;"),
                source.objects());
    }

    /** For one of {@code among} expressions that an operator computes. */
    public static Projection projection(Expr expression, int among, EvaluationContext evaluation) {
        return DecimalLoops.orElse(
                expression, () -> projection(expression, evaluation, new JavaSource(among <= MOST_WITH_OWN_CLASS)));
    }

    private static Projection projection(Expr expression, EvaluationContext evaluation, JavaSource source) {
        Value value = new Translator(source, evaluation).plain(Parts.cut(expression));
        source.line(
                "if (%s) target.setNull(row - from); else target.%s;", value.isNull(), store(expression, value.code()));
        if (expression.type().kind().isReference()) {
            source.line("room -= %s.length(); if (room < 0) rows = row + 1;", value.code());
        }
        return Classes.instantiate(
                Projection.class,
                source.toClass(
                        Projection.class,
                        "int evaluate(Batch batch, int from, Column target, long room)",
                        "int row = from;",
                        "return row;"),
                source.objects());
    }

    private static String store(Expr expression, String code) {
        if (!(expression instanceof Expr.Apply apply && apply.op() == Op.STASH)) {
            return "set" + JavaType.of(expression.type()).accessor() + "(row - from, "
                    + EncodedOperations.forColumn(expression, code) + ")";
        }
        return switch (expression.type().kind()) {
            case FLOAT -> "setInt(row - from, Float.floatToRawIntBits(" + code + "))";
            case DOUBLE -> "setLong(row - from, Double.doubleToRawLongBits(" + code + "))";
            default -> "setBytes(row - from, " + code + ")";
        };
    }

    /** Works out an expression that reads no columns. Those that differ only in their constants share one class. */
    public static Expr.Constant evaluate(Expr expression, EvaluationContext evaluation) {
        var result = new Column(expression.type(), 1);
        projection(expression, evaluation, new JavaSource(false))
                .evaluate(new Batch(new Column[0]).seal(1), 0, result, Long.MAX_VALUE);
        return Constants.read(result, 0);
    }

    /** Works out an expression that reads no columns, anew for each call, and gives the object that it makes. */
    public static Supplier<Object> instancesOf(Expr creation, EvaluationContext evaluation) {
        var source = new JavaSource(false);
        var made = new Cell();
        source.line(
                "%s.set(%s);",
                source.field(made),
                new Translator(source, evaluation).boxed(Parts.cut(creation)).code());
        RowFilter maker = Classes.instantiate(
                RowFilter.class,
                source.toClass(RowFilter.class, "int select(Batch batch, int[] selected)", "int row = 0;", "return 0;"),
                source.objects());
        Batch oneRow = new Batch(new Column[0]).seal(1);
        return () -> {
            try {
                maker.select(oneRow, new int[0]);
            } catch (JobFailure failure) {
                throw failure.inRow(JobFailure.NO_ROW);
            }
            return Optional.ofNullable(made.get())
                    .orElseThrow(() -> JobFailure.user("The " + creation.type() + " is null.", "Make one with new."));
        };
    }
}
