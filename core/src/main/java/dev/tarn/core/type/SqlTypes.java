package dev.tarn.core.type;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Types as SQL spells them. A name says nothing of nulls, so a type that is read from one allows them. */
public final class SqlTypes {
    private static final Type USUAL_DECIMAL = Type.decimal(18, 3);
    private static final int MOST_LEVELS = 100;
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"]|\"\")*+\"|`[^`]*+`|[\\p{L}\\p{N}_$]+|\\S");
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z_0-9]*");

    private static final Map<String, Type> BY_NAME = new LinkedHashMap<>();
    private static final Map<Kind, String> NAMES = new EnumMap<>(Kind.class);

    static {
        define(Kind.BOOL, "BOOLEAN BOOL LOGICAL");
        define(Kind.SBYTE, "TINYINT INT1");
        define(Kind.SHORT, "SMALLINT INT2 INT16 SHORT");
        define(Kind.INT, "INTEGER INT INT4 INT32 SIGNED");
        define(Kind.LONG, "BIGINT INT8 INT64 LONG");
        define(Kind.BYTE, "UTINYINT UINT8");
        define(Kind.USHORT, "USMALLINT UINT16");
        define(Kind.UINT, "UINTEGER UINT32");
        define(Kind.ULONG, "UBIGINT UINT64");
        define(Kind.FLOAT, "FLOAT REAL FLOAT4");
        define(Kind.DOUBLE, "DOUBLE FLOAT8");
        define(Kind.STRING, "VARCHAR TEXT STRING CHAR CHARACTER BPCHAR NVARCHAR JSON");
        define(Kind.BINARY, "BLOB BYTEA BINARY VARBINARY");
        define(Kind.GUID, "UUID");
        define(Kind.DATE, "DATE");
        define(Kind.TIME, "TIME");
        define(Kind.TIMESTAMP, "TIMESTAMP DATETIME TIMESTAMP_NTZ TIMESTAMP_US");
        define(Kind.TIMESTAMP_TZ, "TIMESTAMPTZ TIMESTAMP_LTZ");
        define(Kind.INTERVAL, "INTERVAL");
        define(Kind.UNKNOWN, "NULL");
        BY_NAME.put("HUGEINT", Type.HUGEINT);
        BY_NAME.put("INT128", Type.HUGEINT);
    }

    private final String text;
    private final Deque<String> tokens = new ArrayDeque<>();
    private final Function<String, Optional<Type>> otherNames;
    private int level;

    private SqlTypes(String text, Function<String, Optional<Type>> otherNames) {
        this.text = text;
        this.otherNames = otherNames;
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    }

    private static void define(Kind kind, String names) {
        for (String name : names.split(" ", -1)) {
            BY_NAME.put(name, Type.of(kind));
            NAMES.putIfAbsent(kind, name);
        }
    }

    public static String nameOf(Type type) {
        return switch (type.kind()) {
            case ARRAY -> nameOf(type.element()) + "[]";
            case MAP ->
                "MAP(" + nameOf(type.element()) + ", " + nameOf(type.arguments().get(1)) + ")";
            case RECORD ->
                type.fields().stream()
                        .map(field -> (field.name().isEmpty() ? "" : quoted(field.name()) + " ") + nameOf(field.type()))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            case TIMESTAMP_TZ -> "TIMESTAMP WITH TIME ZONE";
            default -> NAMES.getOrDefault(type.kind(), type.name());
        };
    }

    /** A name as a query must write it. */
    public static String quoted(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Throws a {@link JobFailure} if the text is no type. */
    public static Type parse(String text) {
        return parse(text, name -> Optional.empty());
    }

    /** That of a declared column, which could not remember that its text is JSON. */
    public static Type parseColumn(String text) {
        return parse(text, name -> {
            if (name.equals("JSON")) {
                throw JobFailure.user(
                        "Tarn has no column type JSON.",
                        "Declare it as VARCHAR. -> and ->> work on that, and a subscript does after json(), as in json(column)[1].");
            }
            return Optional.empty();
        });
    }

    /** Asks {@code otherNames} first about each word that has no arguments, in capitals. */
    public static Type parse(String text, Function<String, Optional<Type>> otherNames) {
        var parser = new SqlTypes(text, otherNames);
        Type type = parser.type();
        if (!parser.tokens.isEmpty()) {
            throw parser.malformed();
        }
        return type;
    }

    private Type type() {
        int outer = level;
        Type type = nested(this::base);
        while (take("[")) {
            if (!take("]")) {
                throw JobFailure.user("Tarn has no arrays of a fixed size.", "Use a list, as in INTEGER[].");
            }
            Type element = type;
            type = nested(() -> Type.listOf(element));
        }
        level = outer;
        return type.orNull();
    }

    private Type nested(Supplier<Type> inner) {
        if (++level > MOST_LEVELS) {
            throw JobFailure.user(
                    "This type nests more deeply than the limit of " + MOST_LEVELS + ".", "Use a simpler one.");
        }
        return inner.get();
    }

    private Type base() {
        String name = next().toUpperCase(Locale.ROOT);
        String closing = take("(") ? ")" : take("<") ? ">" : "";
        if (closing.isEmpty()) {
            return otherNames.apply(name).orElseGet(() -> plain(name));
        }
        Type type = switch (name) {
            case "DECIMAL", "NUMERIC", "DEC" -> decimal(number(), take(",") ? number() : 0);
            case "ARRAY", "LIST" -> Type.listOf(type());
            case "MAP" -> Type.mapOf(type(), take(",") ? type() : fail());
            case "STRUCT", "ROW" -> record(closing);
            default -> sized(name, number());
        };
        return take(closing) ? withZone(type) : fail();
    }

    private Type plain(String name) {
        if (name.equals("DECIMAL") || name.equals("NUMERIC") || name.equals("DEC")) {
            return USUAL_DECIMAL;
        }
        Type type = BY_NAME.get(name);
        if (type == null) {
            throw JobFailure.user(
                    "Tarn has no type " + Excerpts.quote(name) + ".",
                    "Use one of: " + String.join(", ", NAMES.values()).replace(", NULL", "")
                            + ", HUGEINT, DECIMAL(p,s), a list such as INTEGER[], STRUCT(…) or MAP(…).");
        }
        boolean hasSecondWord =
                (name.equals("DOUBLE") && take("PRECISION")) || (name.startsWith("CHAR") && take("VARYING"));
        return hasSecondWord && take("(") && (number() < 0 || !take(")")) ? fail() : withZone(type);
    }

    /** A string's length limits nothing. */
    private Type sized(String name, int size) {
        Type type = plain(name);
        if (type.kind() == Kind.FLOAT) {
            return size > 24 ? Type.DOUBLE : type;
        }
        if (type.kind() == Kind.TIMESTAMP && size != 6) {
            throw JobFailure.user(
                    "A TIMESTAMP always has six decimals.", "Use TIMESTAMP, and date_trunc to drop some.");
        }
        return type.kind() == Kind.STRING || type.kind() == Kind.BINARY || type.kind() == Kind.TIMESTAMP
                ? type
                : fail();
    }

    private Type withZone(Type type) {
        boolean zoned = take("WITH");
        if (!zoned && !take("WITHOUT")) {
            return type;
        }
        if (zoned && type.kind() == Kind.TIME) {
            throw JobFailure.user("Tarn has no TIME WITH TIME ZONE.", "Use TIME or TIMESTAMPTZ.");
        }
        boolean isClock = type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP;
        return !isClock || !take("TIME") || !take("ZONE") ? fail() : zoned ? Type.TIMESTAMP_TZ : type;
    }

    private static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > Type.LONG_DECIMAL_DIGITS || scale > precision) {
            throw JobFailure.user(
                    "There is no DECIMAL(" + precision + "," + scale + ").",
                    "A decimal has 1 to 38 digits, and its scale is at most that.");
        }
        return Type.decimal(precision, scale);
    }

    private Type record(String closing) {
        List<Field> fields = new ArrayList<>();
        do {
            String name = unquoted(next());
            if (fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(name))) {
                throw JobFailure.user("The struct has two fields named " + Excerpts.quote(name) + ".", "Rename one.");
            }
            take(":");
            fields.add(new Field(name, type()));
        } while (take(",") && !closing.equals(tokens.peek()));
        return Type.recordOf(fields);
    }

    private static String unquoted(String token) {
        String mark = token.substring(0, 1);
        return token.length() > 1 && "\"`".contains(mark)
                ? token.substring(1, token.length() - 1).replace(mark + mark, mark)
                : token;
    }

    private int number() {
        String token = next();
        if (!token.matches("[0-9]{1,9}")) {
            throw malformed();
        }
        return Integer.parseInt(token);
    }

    private String next() {
        if (tokens.isEmpty()) {
            throw malformed();
        }
        return tokens.remove();
    }

    private boolean take(String token) {
        return token.equalsIgnoreCase(tokens.peek()) && tokens.remove() != null;
    }

    private Type fail() {
        throw malformed();
    }

    private JobFailure malformed() {
        return JobFailure.user(
                Excerpts.quote(text) + " is not a type.",
                "Write one such as BIGINT, DECIMAL(10,2), DATE[] or STRUCT(a INTEGER).");
    }
}
