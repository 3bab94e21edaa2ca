package dev.tarn.planner.source;

import dev.tarn.parser.ScriptError;
import dev.tarn.planner.csharp.Reported;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lets work go on past a mistake, so that one compile reports as many as it can. */
public final class Mistakes {
    private final List<ScriptError> errors;
    private boolean any;

    public Mistakes(List<ScriptError> errors) {
        this.errors = errors;
    }

    public <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (ScriptError error) {
            errors.add(error);
        } catch (Reported earlier) {
            // It follows from a mistake that is already listed.
        }
        any = true;
        return Optional.empty();
    }

    public void stopIfAny() {
        if (any) {
            throw new Reported();
        }
    }
}
