package dev.tarn.engine;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Scripts;
import dev.tarn.planner.csharp.Reported;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The errors and warnings of one job, each told once. Any thread may add to them or read them. */
final class Diagnostics {
    private static final int MOST_ERRORS = 100;

    private final Scripts scripts;
    private final Language language;
    private final Set<Diagnostic> all = new LinkedHashSet<>();

    /** Places are looked up in the scripts. */
    Diagnostics(Scripts scripts, Language language) {
        this.language = language;
        this.scripts = scripts;
    }

    synchronized List<Diagnostic> toList() {
        return List.copyOf(all);
    }

    private synchronized void add(Diagnostic diagnostic) {
        all.add(diagnostic);
    }

    /** Takes back those that were told after so many. */
    synchronized void keepFirst(int count) {
        all.retainAll(Set.copyOf(toList().subList(0, count)));
    }

    void warn(Problem problem) {
        add(Diagnostic.of(false, problem, scripts, language));
    }

    void warn(ScriptError warning) {
        add(Diagnostic.of(false, warning, scripts, language));
    }

    void fail(Problem problem) {
        add(Diagnostic.of(true, problem, scripts, language));
    }

    void stopIfAny(List<ScriptError> errors) {
        errors.stream()
                .map(error -> Diagnostic.of(true, error, scripts, language))
                .distinct()
                .limit(MOST_ERRORS)
                .forEach(this::add);
        if (!errors.isEmpty()) {
            throw new Reported();
        }
    }

    /** Turns every failure that a user can cause into an error, and then returns nothing. */
    <T> Optional<T> catching(Supplier<T> action) {
        try {
            return Optional.of(action.get());
        } catch (Reported e) {
            return Optional.empty();
        } catch (JobFailure failure) {
            fail(failure.problem());
        } catch (OutOfMemoryError e) {
            fail(JobFailure.outOfMemory().problem());
        } catch (StackOverflowError e) {
            fail(Problem.user("The script nests too deeply.", "Split its longest expression over several statements."));
        }
        return Optional.empty();
    }
}
