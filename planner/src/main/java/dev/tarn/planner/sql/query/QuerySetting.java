package dev.tarn.planner.sql.query;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.functions.sql.bind.Binder;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;

/**
 * All that a query's compiler can learn of the job.
 *
 * @param parameters by name, without the {@code $}
 */
public record QuerySetting(
        RelOptCluster cluster,
        Binder binder,
        Tables tables,
        Map<String, String> parameters,
        ConstantEvaluator constants) {}
