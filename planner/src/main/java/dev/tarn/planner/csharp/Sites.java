package dev.tarn.planner.csharp;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.core.error.Wording;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.function.Supplier;

/** The parser and the executor each have their own type for a place in the script, since neither knows the other. */
public final class Sites {
    private Sites() {}

    public static Site of(Span span) {
        return new Site(span.start(), span.end());
    }

    public static Span spanOf(Site site) {
        return new Span(site.start(), site.end());
    }

    public static ScriptError errorAt(Span span, String problem, Wording fix) {
        return new ScriptError(span, problem, fix.usql(), fix.sql());
    }

    /** Does work at compile time, and blames its failure on the span unless it names a place of its own. */
    public static <T> T blame(Span span, Supplier<T> work) {
        try {
            return work.get();
        } catch (EvaluationException failure) {
            throw new ScriptError(span, requireNonNull(failure.getMessage()), failure.fix());
        } catch (JobFailure failure) {
            Problem problem = failure.problem();
            throw errorAt(
                    problem.site().equals(Site.NONE) ? span : spanOf(problem.site()), problem.message(), problem.fix());
        }
    }
}
