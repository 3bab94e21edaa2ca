package dev.tarn.planner.job;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.parser.Script;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.Inferrer;
import dev.tarn.planner.files.Storage;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * All that a binder can learn of the job and of the world around it.
 *
 * @param parameters by name, without the {@code @}
 * @param culture of the settings, or empty
 * @param evaluators take a context that has the user code which the script has brought in so far
 * @param codeBehind the Java beside the script
 */
public record JobSetting(
        String name,
        UUID id,
        int au,
        EvaluationContext evaluation,
        Map<String, String> parameters,
        String culture,
        Policy policy,
        Storage storage,
        Inferrer inferrer,
        Catalog catalog,
        Function<EvaluationContext, ConstantEvaluator> evaluators,
        Scripts scripts,
        Optional<Script> codeBehind,
        Optional<Script> csharpBehind,
        ForeignCompiler dotNet) {
    public JobSetting withCatalog(Catalog other) {
        return new JobSetting(
                name,
                id,
                au,
                evaluation,
                parameters,
                culture,
                policy,
                storage,
                inferrer,
                other,
                evaluators,
                scripts,
                codeBehind,
                csharpBehind,
                dotNet);
    }

    /** The job's clock, in microseconds since 1970. */
    public long now() {
        long ticks = evaluation.utcTicks() - DateTimes.DAYS_BEFORE_1970 * DateTimes.TICKS_PER_DAY;
        return ticks / (DateTimes.TICKS_PER_SECOND / TimeUnit.SECONDS.toMicros(1));
    }

    public void require(Policy.Feature feature, Span span) {
        Sites.blame(span, () -> {
            policy.require(feature);
            return feature;
        });
    }
}
