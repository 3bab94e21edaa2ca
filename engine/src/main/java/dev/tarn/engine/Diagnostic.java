package dev.tarn.engine;

import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Site;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import java.util.Optional;

/** An error or a warning, with its place if that is in the script. */
public record Diagnostic(boolean isError, Problem.Fault fault, Optional<Place> place, String message, String fix) {
    /**
     * A span of a script.
     *
     * @param start in code points from the start of the file, as {@code end} is
     * @param excerpt the script's line, with a second line that marks the span
     */
    public record Place(String file, int line, int column, int start, int end, String excerpt) {}

    static Diagnostic of(boolean isError, ScriptError error, Scripts scripts, Language language) {
        return new Diagnostic(
                isError,
                Problem.Fault.USER,
                Optional.of(place(error.span(), scripts)),
                error.problem(),
                language == Language.SQL ? error.sqlFix() : error.fix());
    }

    static Diagnostic of(boolean isError, Problem problem, Scripts scripts, Language language) {
        Optional<Place> place = Optional.of(problem.site())
                .filter(site -> !site.equals(Site.NONE))
                .map(site -> place(Sites.spanOf(site), scripts));
        return new Diagnostic(
                isError,
                problem.fault(),
                place,
                problem.message(),
                language == Language.SQL ? problem.fix().sql() : problem.fix().usql());
    }

    /** An error that has no place in a script. */
    public static Diagnostic error(Problem problem) {
        return new Diagnostic(
                true,
                problem.fault(),
                Optional.empty(),
                problem.message(),
                problem.fix().usql());
    }

    private static Place place(Span span, Scripts scripts) {
        Scripts.Located found = scripts.locate(span);
        Script.Place place = found.script().placeOf(found.span());
        return new Place(
                found.script().name(),
                place.line(),
                place.column(),
                found.span().start(),
                found.span().end(),
                found.script().excerpt(found.span()));
    }

    /** As a terminal shows it. */
    public String render() {
        String where = place.map(at -> at.file() + ":" + at.line() + ":" + at.column() + ": ")
                .orElse("");
        return where + (isError ? "error: " : "warning: ") + message
                + place.map(at -> "\n" + at.excerpt()).orElse("") + "\n" + fix;
    }
}
