package dev.tarn.planner.sql.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A named constant, which converts to what its reader wants as {@code CAST} would. */
public record Option(String name, Expr.Constant value, Span span, FileScope scope) {
    /** Whether a call has one argument without a name, and then only options. */
    static boolean areNamedAfterFirst(List<Option> given) {
        return !given.isEmpty()
                && given.get(0).name.isEmpty()
                && given.stream().skip(1).noneMatch(option -> option.name.isEmpty());
    }

    public Expr.Constant as(Type type) {
        if (value.absent()) {
            throw wrong("cannot be NULL", "Give it a value, or leave it out.");
        }
        try {
            return scope.constant(value, type, span);
        } catch (ScriptError unfit) {
            throw wrong("takes a " + SqlTypes.nameOf(type), unfit.problem());
        }
    }

    public boolean flag() {
        return as(Type.BOOL).bits() != 0;
    }

    public String text() {
        if (!value.type().arguments().isEmpty()) {
            throw wrong("takes one text", "Write it in single quotes.");
        }
        return as(Type.STRING).text();
    }

    /** A backslash and a {@code t} are a tab. */
    String characters() {
        return text().replace("\\t", "\t");
    }

    public char character() {
        if (characters().length() != 1) {
            throw wrong("takes one character", "Write one, as in ';'.");
        }
        return characters().charAt(0);
    }

    /** In lower case. It must be one of these. */
    public String choice(Collection<String> known) {
        String chosen = text().toLowerCase(Locale.ROOT);
        if (!known.contains(chosen)) {
            throw wrong("cannot be " + Excerpts.quote(text()), Suggestions.instead(chosen, known));
        }
        return chosen;
    }

    /** The elements of a list, or else the value alone. */
    public List<Option> elements() {
        if (value.absent() || value.type().kind() != Kind.ARRAY) {
            return List.of(this);
        }
        List<Option> elements = new ArrayList<>();
        parts().forEach(element ->
                elements.add(with(Boxing.constantOf(element, value.type().element()))));
        return elements;
    }

    public List<String> texts() {
        return elements().stream().map(Option::text).toList();
    }

    boolean isStruct() {
        return value.type().kind() == Kind.RECORD && !value.absent();
    }

    Map<String, Option> members() {
        if (!isStruct()) {
            throw wrong("takes a value for each name", "Write it as in {'id': 'BIGINT'}.");
        }
        Map<String, Option> members = new LinkedHashMap<>();
        Iterator<?> values = parts().iterator();
        value.type()
                .fields()
                .forEach(field -> members.put(field.name(), with(Boxing.constantOf(values.next(), field.type()))));
        return members;
    }

    Type type() {
        return Sites.blame(span, () -> SqlTypes.parseColumn(text()));
    }

    /** A name and a type for each member. */
    List<Field> fields() {
        return members().entrySet().stream()
                .map(member -> new Field(member.getKey(), member.getValue().type()))
                .toList();
    }

    private List<?> parts() {
        return (List<?>) requireNonNull(Boxing.valueOf(value));
    }

    Option with(Expr.Constant other) {
        return new Option(name, other, span, scope);
    }

    Option with(String other) {
        return with(Expr.Constant.of(other));
    }

    /** The problem completes "The option x …". */
    public ScriptError wrong(String problem, String fix) {
        return new ScriptError(span, "The option " + name + " " + problem + ".", fix);
    }
}
