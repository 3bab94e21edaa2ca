package dev.tarn.planner.usql;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimeParser;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Statement;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.source.TextOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that a caller gives for {@code DECLARE EXTERNAL}. They are converted as data, and never parsed as script. */
record Parameters(Map<String, String> values, String culture) {
    private static final Pattern COMPACT_DATE = Pattern.compile("(\\d{4})(\\d{2})(\\d{2})");

    private static final Pattern ZONE = Pattern.compile("(?i)\\s*(GMT)?[-+][\\d:]+\\s*$");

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

    private Expr convert(String text, Type type, Name variable) {
        if (!TextOptions.canHold(type)) {
            throw new ScriptError(
                    variable.span(),
                    "A parameter cannot be a " + type + ".",
                    "Declare a string, and convert it in a second DECLARE.");
        }
        try {
            return FieldReader.parse(type.kind() == Kind.DATE_TIME ? checkedDate(text, variable) : text, type);
        } catch (BadValue bad) {
            throw new ScriptError(
                    variable.span(),
                    "The value " + Excerpts.quote(text) + " for " + variable.text() + " " + bad.getMessage() + ".",
                    "Give the parameter a " + type + ".");
        }
    }

    /** A DateTime has no zone, so a time in another zone than UTC would become another time, and often another day. */
    private String checkedDate(String text, Name variable) {
        Matcher compact = COMPACT_DATE.matcher(text);
        if (text.isEmpty() || compact.matches()) {
            return compact.replaceFirst("$1-$2-$3");
        }
        var parser = new DateTimeParser();
        Bytes utf8 = Bytes.of(text);
        long ticks = parser.parse(utf8.array(), 0, utf8.length());
        String value = "The value " + Excerpts.quote(text) + " for " + variable.text();
        if (parser.wasShifted()) {
            Bytes utc = UnixTimes.appendIso(new Bytes(), DateTimes.pack(ticks, DateTime.UNSPECIFIED));
            throw new ScriptError(
                    variable.span(),
                    value + " is in a zone other than UTC, and a DateTime has no zone.",
                    "For that date and time as they are written, leave the zone out: "
                            + ZONE.matcher(text).replaceFirst("") + ". For that moment, give it in UTC: " + utc
                            + "Z. To keep the zone, declare a string and use DateTimeOffset.Parse.");
        }
        if (parser.order().wasGuessed() && !TextFormat.isUsual(culture)) {
            throw new ScriptError(
                    variable.span(),
                    value + " may have the month or the day first.",
                    "Put the year first, as in 2019-06-30.");
        }
        return text;
    }
}
