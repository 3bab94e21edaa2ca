package dev.tarn.engine.sql.function;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.Projection;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds calls to DuckDB's values, types and failures, both as constants that are folded and as code over columns. */
final class FunctionCheck implements AutoCloseable {
    private static final EvaluationContext EVALUATION = new EvaluationContext(0, 0);
    private static final int MOST_SHOWN_PER_CALL = 2;

    /** So many expressions share their generated classes. */
    private static final int AMONG = 100;

    private final Binder binder;
    private final DuckDbCalls duckDb;
    private final Map<Type, String> typeNames = new HashMap<>();

    /** The SQL has the row's values written in. */
    record Difference(String sql, Outcome ours, Outcome theirs) {}

    FunctionCheck(String zone) throws SQLException {
        binder = new Binder(zone, () -> 0, Site.NONE);
        duckDb = new DuckDbCalls(zone);
    }

    void assertAgree(Stream<Call> calls, Predicate<Difference> isKnown) throws SQLException {
        List<Call> all = calls.flatMap(Call::withConstantsFixed).toList();
        assertFalse(all.isEmpty());
        var report = new StringBuilder();
        for (Call call : all) {
            differences(call).stream()
                    .filter(isKnown.negate())
                    .limit(MOST_SHOWN_PER_CALL)
                    .forEach(found -> report.append(
                            "\n" + found.sql() + ": Tarn " + found.ours() + ", DuckDB " + found.theirs()));
        }
        assertEquals("", report.toString());
    }

    private List<Difference> differences(Call call) throws SQLException {
        List<Difference> found = new ArrayList<>();
        List<Domain> domains = call.arguments();
        List<Argument> inputs = IntStream.range(0, domains.size())
                .mapToObj(index -> Argument.of(
                        domains.get(index).isConstant()
                                ? domains.get(index).value(0, binder)
                                : new Expr.Input(index, domains.get(index).type())))
                .toList();
        List<List<Expr.Constant>> constants = domains.stream()
                .map(domain -> IntStream.range(0, domain.texts().size())
                        .mapToObj(place -> domain.value(place, binder))
                        .toList())
                .toList();
        Function<List<Expr.Constant>, Outcome> compiled = compile(call, inputs);
        for (DuckDbCalls.Row row : duckDb.rowsOf(call)) {
            List<Expr.Constant> values = IntStream.range(0, domains.size())
                    .mapToObj(index -> constants.get(index).get(row.places().get(index)))
                    .toList();
            // Which comes first, the check of one argument or the null of another, is left open.
            boolean mayGiveNull = row.outcome().isFailure() && values.stream().anyMatch(Expr.Constant::absent);
            Stream.of(compiled.apply(values), folded(call, values))
                    .filter(ours -> !ours.agreesWith(row.outcome()) && !(mayGiveNull && ours.text() == null))
                    .distinct()
                    .forEach(ours -> found.add(new Difference(
                            call.sql(
                                    index -> domains.get(index).sql(row.places().get(index))),
                            ours,
                            row.outcome())));
        }
        return found;
    }

    private Outcome folded(Call call, List<Expr.Constant> values) {
        try {
            Expr result =
                    call.bind().apply(binder, values.stream().map(Argument::of).toList());
            return outcomeOf(
                    result instanceof Expr.Constant constant
                            ? constant
                            : ExpressionCompiler.evaluate(result, EVALUATION));
        } catch (JobFailure failure) {
            return Outcome.failure(failure.getMessage());
        }
    }

    private Function<List<Expr.Constant>, Outcome> compile(Call call, List<Argument> inputs) {
        try {
            Expr expression = call.bind().apply(binder, inputs);
            Projection projection = ExpressionCompiler.projection(expression, AMONG, EVALUATION);
            return values -> evaluate(expression, projection, values);
        } catch (JobFailure failure) {
            return values -> Outcome.failure(failure.getMessage());
        }
    }

    private Outcome evaluate(Expr expression, Projection projection, List<Expr.Constant> values) {
        Column[] columns = values.stream()
                .map(value -> new Column(value.type().orNull(), 1))
                .toArray(Column[]::new);
        var result = new Column(expression.type(), 1);
        try {
            for (int index = 0; index < columns.length; index++) {
                Constants.write(values.get(index), columns[index], 0);
            }
            projection.evaluate(new Batch(columns).seal(1), 0, result, Long.MAX_VALUE);
            Expr.Constant value = Constants.read(result, 0);
            return value.absent() && !expression.type().nullable()
                    ? new Outcome("a type without", null)
                    : outcomeOf(value);
        } catch (JobFailure failure) {
            return expression.mayFailOrVary()
                    ? Outcome.failure(failure.getMessage())
                    : new Outcome("a total kernel fails:", failure.getMessage());
        }
    }

    private Outcome outcomeOf(Expr.Constant value) {
        String type = typeNames.computeIfAbsent(
                value.type(), unused -> ((Expr.Constant) binder.call("typeof", value)).text());
        return new Outcome(type, value.absent() ? null : SqlFormatter.textOf(value, ZoneId.of(binder.zone())));
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
