package dev.tarn.core.error;

/** What advice calls a format's options and a column's types in each language. An option is asked for by its name in U-SQL. */
public final class Terms {
    public static final Wording DATE = new Wording("DateTime", "DATE or TIMESTAMP");
    public static final Wording AS_TEXT = declaredAs("string", "VARCHAR");
    public static final Wording AS_LONG = declaredAs("long", "BIGINT");
    public static final Wording AS_DOUBLE = declaredAs("double", "DOUBLE");

    /** Follows "declare the columns". */
    public static final Wording HOW_TO_DECLARE = new Wording("", ", as in columns = {'id': 'BIGINT'}");

    /** How to have every line read as a row. */
    public static final Wording GUESS_NOTHING =
            new Wording("declare the columns", "give auto_detect = false, with header and the columns");

    /** What reads one set of files. */
    public static final Wording AN_EXTRACT = new Wording("an EXTRACT", "a SELECT");

    /** Without {@code --root}, a leading slash in SQL means the top of the disk. */
    public static final Wording REJECTS = new Wording("rejects:\"/bad.csv\"", "rejects = 'bad.csv'");

    public static final Wording SET_ROWS_ASIDE = Wording.of("To set such rows aside, add ", REJECTS, ".");

    private Terms() {}

    private static Wording declaredAs(String usql, String sql) {
        return new Wording("as " + usql, "as " + sql + ", in types = {…}");
    }

    public static Wording option(String name) {
        return new Wording(name, sqlNameOf(name));
    }

    /** DuckDB's, where it has the option. */
    private static String sqlNameOf(String name) {
        return switch (name) {
            case "skipFirstNRows" -> "skip";
            case "padShortRows" -> "null_padding";
            case "nullValues" -> "nullstr";
            case "quoteCharacter" -> "quote";
            case "quoteEscape" -> "escape";
            default -> inSnakeCase(name);
        };
    }

    /** Each capital starts a word, so {@code skipLastNRows} has four. */
    public static String inSnakeCase(String name) {
        var words = new StringBuilder();
        for (int at = 0; at < name.length(); at++) {
            char letter = name.charAt(at);
            words.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
        }
        return words.toString();
    }

    public static Wording option(String name, Wording value) {
        return Wording.of(option(name), new Wording(":", " = "), value);
    }

    public static Wording option(String name, boolean value) {
        return option(name, Wording.of(value));
    }

    public static Wording option(String name, long value) {
        return option(name, Wording.of(value));
    }

    public static Wording option(String name, String value) {
        return option(name, text(value));
    }

    public static Wording encoding(String name) {
        return option(
                "encoding",
                new Wording("Encoding.GetEncoding(\"" + name + "\")", text(name).sql()));
    }

    /** As a literal. It must have no control character. */
    public static Wording text(String value) {
        return new Wording(
                (value.contains("\\") || value.contains("\"") ? "@\"" : "\"") + value.replace("\"", "\"\"") + "\"",
                "'" + value.replace("'", "''") + "'");
    }
}
