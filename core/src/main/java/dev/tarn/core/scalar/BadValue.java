package dev.tarn.core.scalar;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;

/** Text that does not spell a value of the wanted type. The message completes a sentence that starts with the text. */
public final class BadValue extends RuntimeException {
    public BadValue(String message) {
        super(message, null, false, false);
    }

    public static BadValue notA(Kind kind) {
        return new BadValue("is not " + (kind == Kind.INT ? "an " : "a ") + kind.keyword());
    }

    /** By the name that SQL has for the type. */
    public static BadValue notA(Type type) {
        String name = SqlTypes.nameOf(type);
        return new BadValue("is not " + (name.startsWith("I") ? "an " : "a ") + name);
    }

    /** The same, with the type by the name that SQL has for it. */
    public BadValue inSqlTerms(Type type) {
        String said = requireNonNull(getMessage());
        if (said.equals(notA(type.kind()).getMessage())
                || said.equals(notA(Kind.DATE_TIME).getMessage())) {
            return notA(type);
        }
        return said.equals(outOfRange(type.kind()).getMessage())
                ? new BadValue("is outside the range of " + SqlTypes.nameOf(type))
                : this;
    }

    public static BadValue nullIn(Type type) {
        return new BadValue("is null, which " + type + " cannot hold");
    }

    public static BadValue outOfRange(Kind kind) {
        return new BadValue("is outside the range of " + kind.keyword());
    }
}
