package dev.tarn.executor.operator;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Codes;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.RowStore;
import dev.tarn.executor.expr.Projection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out a function of one column once for each value in that column's dictionary. The results are a dictionary too. */
final class DictionaryProjection implements Projection {
    /** Of one result. A batch of them then fits whatever its rows are. */
    private static final int MOST_BYTES = 256;

    private final Projection projection;
    private final DictionaryValues values;
    private final Column some;
    private final int[] ofRows;
    private final Reservation reservation;
    private @Nullable ColumnSource dictionary;
    private @Nullable RowStore results;

    private DictionaryProjection(Projection projection, Type type, DictionaryValues values, Workspace workspace) {
        this.projection = projection;
        this.values = values;
        some = workspace.newColumn(type);
        ofRows = new int[workspace.batchRows()];
        reservation = workspace.newReservation();
    }

    /** Arithmetic on numbers costs no more than looking up its results would. */
    static Projection of(Expr expression, List<Type> schema, Projection projection, Workspace workspace) {
        boolean isCostly = expression.contains(part -> part.type().kind() == Kind.STRING)
                || (expression.contains(part ->
                                part instanceof Expr.Input && part.type().kind().hasSqlDate())
                        && expression.applies(apply -> apply.op() == Op.CALL));
        return (isCostly ? DictionaryValues.of(expression, schema, workspace) : Optional.<DictionaryValues>empty())
                .<Projection>map(values -> new DictionaryProjection(projection, expression.type(), values, workspace))
                .orElse(projection);
    }

    @Override
    public int evaluate(Batch batch, int from, Column target, long room) {
        Codes codes = from == 0 ? values.codesOf(batch) : null;
        if (codes != null && !codes.dictionary().equals(dictionary)) {
            dictionary = codes.dictionary();
            results = resultsFor(codes);
        }
        if (codes == null || results == null) {
            return projection.evaluate(batch, from, target, room);
        }
        System.arraycopy(codes.ofRows(), 0, ofRows, 0, batch.rows());
        target.defer(results.source(0), ofRows, batch.rows());
        return batch.rows();
    }

    /** Null if one is large or fails. No row may have that value, so the rows themselves must then tell. */
    private @Nullable RowStore resultsFor(Codes codes) {
        var all = new RowStore(List.of(some.type()), codes.size());
        boolean isWhole = values.allMatch(codes, (batch, first) -> {
            some.clear();
            try {
                if (projection.evaluate(batch, 0, some, (long) MOST_BYTES * batch.rows()) < batch.rows()) {
                    return false;
                }
            } catch (JobFailure ofOneValue) {
                return false;
            }
            all.append(new Column[] {some.filled()}, batch.rows());
            reservation.coverGrowing(all.liveBytes());
            return all.widestRow() <= MOST_BYTES;
        });
        all.sealForGood();
        return isWhole ? all : null;
    }
}
