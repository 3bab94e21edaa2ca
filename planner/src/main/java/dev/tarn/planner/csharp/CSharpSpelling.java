package dev.tarn.planner.csharp;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.TypeName;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names, types and literals in generated C#. Whatever a script's text holds, it stays within one token. */
record CSharpSpelling(Types types) {
    private static final Set<String> KEYWORDS = Set.of(
            "bool", "byte", "char", "decimal", "double", "float", "int", "long", "object", "sbyte", "short", "string",
            "uint", "ulong", "ushort", "var");

    private static final String COLLECTIONS = "global::Microsoft.Analytics.Types.Sql.";

    static String identifier(String name) {
        var spelled = new StringBuilder("@");
        for (int at = 0; at < name.length(); at++) {
            char next = name.charAt(at);
            boolean fits = next == '_' || Character.isLetter(next) || (Character.isDigit(next) && at > 0);
            spelled.append(fits ? String.valueOf(next) : "_%04X".formatted((int) next));
        }
        return spelled.toString();
    }

    static String dotted(String name) {
        return Stream.of(name.split("\\.", -1)).map(CSharpSpelling::identifier).collect(Collectors.joining("."));
    }

    /** Of a type or a namespace. */
    String name(String written) {
        String name = types.withoutAlias(written);
        return switch (name) {
            case "SQL.ARRAY" -> COLLECTIONS + "SqlArray";
            case "SQL.MAP" -> COLLECTIONS + "SqlMap";
            default -> KEYWORDS.contains(name) ? name : dotted(name);
        };
    }

    String type(TypeName type) {
        List<String> arguments = type.arguments().stream().map(this::type).toList();
        return type.name().equals(TypeName.ARRAY)
                ? arguments.get(0) + "[]"
                : name(type.name()) + typeArguments(arguments) + (type.nullable() ? "?" : "");
    }

    String type(Type type) {
        List<String> arguments = type.arguments().stream().map(this::type).toList();
        if (type.kind() == Kind.BINARY || type.name().equals(Type.VECTOR)) {
            return (arguments.isEmpty() ? "byte" : arguments.get(0)) + "[]";
        }
        String name = switch (type.kind()) {
            case USER_DEFINED -> "global::" + dotted(type.name());
            case DATE_TIME, GUID -> "global::System." + type.name();
            default -> name(type.name());
        };
        return name
                + typeArguments(arguments)
                + (type.nullable() && !type.kind().isReference() ? "?" : "");
    }

    static String typeArguments(List<String> arguments) {
        return arguments.isEmpty() ? "" : "<" + String.join(", ", arguments) + ">";
    }

    static String literal(@Nullable Object value) {
        if (value instanceof String text) {
            return '"' + escaped(text) + '"';
        }
        if (value instanceof Character character) {
            return "'" + escaped(character.toString()) + "'";
        }
        if (value instanceof Expression.Unsigned unsigned) {
            return Long.toUnsignedString(unsigned.bits()) + (unsigned.isLong() ? "UL" : "U");
        }
        if (value instanceof BigDecimal exact) {
            return exact.toPlainString() + "m";
        }
        String suffix = value instanceof Long ? "L" : value instanceof Float ? "f" : value instanceof Double ? "d" : "";
        return value instanceof Number ? "(" + value + suffix + ")" : String.valueOf(value);
    }

    private static String escaped(String text) {
        return text.chars()
                .mapToObj(unit -> unit < ' ' || unit > '~' || "\"'\\".indexOf(unit) >= 0
                        ? "\\u%04X".formatted(unit)
                        : Character.toString(unit))
                .collect(Collectors.joining());
    }
}
