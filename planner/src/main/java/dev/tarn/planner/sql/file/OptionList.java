package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Terms;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.source.FormatArguments;
import dev.tarn.planner.source.FormatParameters;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The options of one call or statement. Each is taken by whoever knows it. Case and underscores mean nothing in their names. */
public final class OptionList {

    private final String owner;
    private final List<Option> left;
    private final Set<String> known = new TreeSet<>();

    public OptionList(String owner, List<Option> given) {
        this.owner = owner;
        left = new ArrayList<>(given);
    }

    private static String keyOf(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** The one that has any of these names. */
    public Optional<Option> take(String... names) {
        known.addAll(List.of(names));
        List<Option> found = left.stream()
                .filter(option -> Stream.of(names).map(OptionList::keyOf).anyMatch(keyOf(option.name())::equals))
                .toList();
        if (found.size() > 1) {
            throw found.get(1).wrong("repeats " + found.get(0).name(), "Remove one of them.");
        }
        left.removeAll(found);
        return found.stream().findFirst();
    }

    public boolean flag(String name, boolean byDefault) {
        return take(name).map(Option::flag).orElse(byDefault);
    }

    /** For those that tune DuckDB, and change nothing of what Tarn gives. */
    void ignore(String... names) {
        Stream.of(names).forEach(this::take);
    }

    /** Refuses the option unless it is turned off. */
    void refuse(String name, String fix) {
        take(name)
                .filter(option -> option.value().type().kind() != Kind.BOOL || option.flag())
                .ifPresent(option -> {
                    throw option.wrong("is one that Tarn does not have", fix);
                });
        known.remove(name);
    }

    /** Takes those that are parameters of the format by their own names. */
    void takeFor(FormatArguments arguments, Map<String, Type> parameters) {
        parameters.forEach(
                (name, type) -> take(Terms.inSnakeCase(name)).ifPresent(option -> give(option, arguments, name, type)));
    }

    static void give(Option option, FormatArguments arguments, String name, Type type) {
        List<Expr.Constant> values = type.kind() == Kind.ARRAY
                ? option.elements().stream()
                        .map(element -> element.as(type.element()))
                        .toList()
                : List.of(valueOf(option, type));
        if (!arguments.add(name, values, option.span())) {
            throw option.wrong("says what another already does", "Remove one of them.");
        }
    }

    private static Expr.Constant valueOf(Option option, Type type) {
        if (type.equals(FormatParameters.ENCODING)) {
            return Expr.Constant.of(charsetOf(option).name());
        }
        if (type.equals(FormatParameters.FILE)) {
            var paths = new SqlPaths(option.scope(), option.span());
            return Expr.Constant.of(paths.finder().content(paths.resolve(option.text()), option.span()));
        }
        if (type.equals(FormatParameters.CHARACTERS)) {
            return Expr.Constant.of(option.characters());
        }
        return switch (type.kind()) {
            case CHAR -> Expr.Constant.of(Kind.CHAR, option.character());
            case STRING -> Expr.Constant.of(option.text());
            default -> option.as(type);
        };
    }

    private static Charset charsetOf(Option option) {
        try {
            return Charset.forName(option.text().replaceFirst("(?i)^latin-", "latin"));
        } catch (IllegalArgumentException unknown) {
            throw option.wrong("names no encoding", "Use one such as 'utf-8', 'utf-16', 'latin-1' or 'windows-1252'.");
        }
    }

    boolean areAllTaken() {
        return left.isEmpty();
    }

    /** Refuses any that nobody has taken. */
    public void finish() {
        if (!left.isEmpty()) {
            Option unknown = left.get(0);
            throw new ScriptError(
                    unknown.span(),
                    owner + " has no option '" + unknown.name() + "'.",
                    Suggestions.instead(unknown.name().toLowerCase(Locale.ROOT), known));
        }
    }
}
