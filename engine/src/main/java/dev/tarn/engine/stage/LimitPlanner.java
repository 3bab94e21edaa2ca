package dev.tarn.engine.stage;

import dev.tarn.engine.algebra.Operation;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.plan.WindowCall;
import java.util.List;

/** Plans OFFSET and FETCH. */
record LimitPlanner(Stages stages) {
    /** Each vertex keeps only its own first rows. One chooses among those, unless they are so many that they are numbered. */
    Fragment plan(Fragment rows, Operation.Limit limit) {
        int width = rows.plan().schema().size();
        Fragment candidates = limit.end() == Long.MAX_VALUE
                ? rows
                : rows.with(new Plan.Sort(rows.plan(), limit.order(), width, 0, limit.end()));
        if (limit.end() <= stages.capacity().tuning().partitionBytes() / Shuffle.USUAL_ROW_BYTES) {
            return new Fragment(
                    new Plan.Sort(stages.exchange(candidates, 0), limit.order(), width, limit.start(), limit.end()));
        }
        WindowCall number = WindowCall.ranking(WindowCall.Function.ROW_NUMBER);
        Fragment numbered = new WindowPlanner(stages)
                .plan(candidates, new Operation.Window(List.of(), limit.order(), List.of(number)));
        Expr position = new Expr.Input(width, number.type());
        Expr wanted = new Expr.Apply(
                Op.AND,
                Type.BOOL,
                new Expr.Apply(
                        Op.GREATER, Type.BOOL, position, new Expr.Constant(number.type(), false, limit.start(), "")),
                new Expr.Apply(
                        Op.LESS_OR_EQUAL,
                        Type.BOOL,
                        position,
                        new Expr.Constant(number.type(), false, limit.end(), "")));
        return numbered.with(new Plan.Filter(numbered.plan(), wanted)).pick(Plan.leading(width));
    }
}
