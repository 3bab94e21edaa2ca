package dev.tarn.engine.bind;

import dev.tarn.engine.csharp.Suggestions;
import dev.tarn.executor.dotnet.BadValue;
import dev.tarn.executor.error.Excerpts;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Kind;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.text.FieldReader;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that a caller gives for {@code DECLARE EXTERNAL}. They are converted as data, and never parsed as script. */
record Parameters(Map<String, String> values) {
    private static final Pattern COMPACT_DATE = Pattern.compile("(\\d{4})(\\d{2})(\\d{2})");

    /** Throws a {@link JobFailure} for a name that no branch of the script declares. */
    void checkNames(List<Statement> statements) {
        List<String> declared = externals(statements).toList();
        for (String name : values.keySet()) {
            if (!declared.contains(name)) {
                throw JobFailure.user(
                        "The script has no parameter " + Excerpts.quote(name) + ".",
                        declared.isEmpty()
                                ? "Declare it: DECLARE EXTERNAL @name = its default;"
                                : Suggestions.instead(name, declared));
            }
        }
    }

    private static Stream<String> externals(List<Statement> statements) {
        return Statement.flatten(statements)
                .flatMap(statement ->
                        statement instanceof Statement.Declare declare && declare.mode() == Statement.Mode.EXTERNAL
                                ? Stream.of(declare.variable().text().substring(1))
                                : Stream.empty());
    }

    Optional<Expr> valueOf(Name variable, Type type) {
        return Optional.ofNullable(values.get(variable.text().substring(1))).map(text -> convert(text, type, variable));
    }

    private static Expr convert(String text, Type type, Name variable) {
        if (!TextOptions.canHold(type)) {
            throw new ScriptError(
                    variable.span(),
                    "A parameter cannot be a " + type + ".",
                    "Declare a string, and convert it in a second DECLARE.");
        }
        Matcher date = COMPACT_DATE.matcher(text);
        try {
            return FieldReader.parse(
                    type.kind() == Kind.DATE_TIME && date.matches() ? date.replaceFirst("$1-$2-$3") : text, type);
        } catch (BadValue bad) {
            throw new ScriptError(
                    variable.span(),
                    "The value " + Excerpts.quote(text) + " for " + variable.text() + " " + bad.getMessage() + ".",
                    "Give the parameter a " + type + ".");
        }
    }
}
