package dev.tarn.functions.sql.bind;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** One item of an ORDER BY. */
public record SortItem(Expr key, boolean descending, boolean nullsFirst) {
    public SortItem map(UnaryOperator<Expr> change) {
        return new SortItem(change.apply(key), descending, nullsFirst);
    }

    /** Items that sort alike when their keys are sorted as a column's values are, with the nulls last. */
    public List<SortItem> plain(Binder binder) {
        var value = new SortItem(binder.call("$ordered", key), descending, false);
        if (!nullsFirst || !key.type().nullable()) {
            return List.of(value);
        }
        Expr isPresent = new Expr.Apply(Op.NOT_EQUAL, Type.BOOL, key, Expr.Constant.nullOf(key.type()));
        return List.of(new SortItem(isPresent, false, false), value);
    }
}
