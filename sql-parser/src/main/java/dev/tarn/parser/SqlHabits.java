package dev.tarn.parser;

import static java.util.Objects.requireNonNull;

import dev.tarn.parser.grammar.UsqlLexer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Recognises standard SQL in a U-SQL script, and says how U-SQL puts it. */
public final class SqlHabits {
    private static final String OR_SQL = " For standard SQL, use tarn sql or a .sql file.";
    private static final String NAME_ROWSETS = "Give each query a name instead, as in @recent = SELECT …;";
    private static final Map<String, String> FUNCTIONS = byEachWord(Map.ofEntries(
            Map.entry("CAST TRY_CAST CONVERT", "Write (int) x, int.Parse(text) or x.ToString(), as in C#."),
            Map.entry("COALESCE IFNULL ISNULL NVL", "Write a ?? b, as in C#."),
            Map.entry("NULLIF", "Write a == b ? null : a, as in C#."),
            Map.entry("IF IIF", "Write condition ? a : b, as in C#."),
            Map.entry("EXISTS", "Use a SEMIJOIN or an ANTISEMIJOIN."),
            Map.entry("UNNEST", "Use CROSS APPLY EXPLODE(…)."),
            Map.entry("UPPER LOWER TRIM", "Write s.ToUpper(), s.ToLower() or s.Trim(), as in C#."),
            Map.entry("LEN LENGTH", "Write s.Length, as in C#."),
            Map.entry("SUBSTR SUBSTRING LEFT RIGHT", "Write s.Substring(start, length), which counts from 0."),
            Map.entry("REPLACE", "Write s.Replace(old, new), as in C#."),
            Map.entry("CONCAT", "Write a + b, as in C#."),
            Map.entry("ABS ROUND FLOOR CEIL CEILING SQRT POWER", "Use C#'s Math, as in Math.Round(x, 2)."),
            Map.entry("YEAR MONTH DAY DATE_PART DATEPART DATE_TRUNC", "Write t.Year, t.Month or t.Date, as in C#."),
            Map.entry("NOW GETDATE", "Write DateTime.UtcNow, as in C#."),
            Map.entry("READ_CSV READ_PARQUET READ_JSON", "Write @rows = EXTRACT * FROM \"path\";")));

    private static final Map<String, String> OTHER_WORDS = byEachWord(Map.of(
            "LIMIT TOP", "Write ORDER BY … FETCH 10 ROWS.",
            "WITH", NAME_ROWSETS,
            "QUALIFY", "Name the window's value in one SELECT, and filter on it in the next.",
            "ILIKE", "Write s.ToLower() LIKE \"pattern\".",
            "NULL TRUE FALSE", "Write null, true and false in lower case, as in C#.",
            "INTERVAL", "Write t.AddDays(1) or the like, as in C#."));

    private static final Map<String, String> STATEMENTS = byEachWord(Map.of(
            "WITH", NAME_ROWSETS,
            "COPY", "Write OUTPUT @rows TO \"path\" USING Outputters.Csv();",
            "DESCRIBE SUMMARIZE", "Look at a file with tarn peek.",
            "EXPLAIN", "Use tarn explain."));

    private final TokenStream tokens;
    private final int first;

    private SqlHabits(TokenStream tokens, int first) {
        this.tokens = tokens;
        this.first = first;
    }

    private static Map<String, String> byEachWord(Map<String, String> byWords) {
        Map<String, String> advice = new HashMap<>();
        byWords.forEach((words, text) -> Stream.of(words.split(" ", -1)).forEach(word -> advice.put(word, text)));
        return advice;
    }

    /** What to write in place of one of SQL's functions, whose name may be in any case. */
    public static Optional<String> insteadOfFunction(String name) {
        return Optional.ofNullable(FUNCTIONS.get(name.toUpperCase(Locale.ROOT))).map(form -> form + OR_SQL);
    }

    /** The parser began a statement at the token with the index {@code first}, and has stopped at {@code offending}. */
    static Optional<ScriptError> behind(Token offending, TokenStream tokens, int first) {
        var habits = new SqlHabits(tokens, first);
        int at = offending.getTokenIndex();
        // A word in lower case passes for a name, so the parser may stumble only on what follows it.
        return habits.wholeStatement()
                .or(() -> habits.phraseAt(at))
                .or(() -> habits.phraseAt(at - 1))
                .or(() -> habits.castAround(at));
    }

    private String wordAt(int index) {
        return index < first || index >= tokens.size()
                ? ""
                : tokens.get(index).getText().toUpperCase(Locale.ROOT);
    }

    private Optional<ScriptError> wholeStatement() {
        String word = wordAt(first);
        if (word.equals("SELECT") || word.equals("FROM")) {
            return error(
                    first,
                    "A query cannot stand alone in U-SQL.",
                    "Name it, as in @rows = SELECT …; and then OUTPUT @rows.");
        }
        if (word.equals("--") || (word.equals("-") && wordAt(first + 1).equals("-"))) {
            return error(first, "-- starts no comment in U-SQL.", "Write //.");
        }
        return lacking(first, STATEMENTS);
    }

    private Optional<ScriptError> phraseAt(int at) {
        String word = wordAt(at);
        String before = wordAt(at - 1);
        String after = wordAt(at + 1);
        if (before.equals("AS") || before.equals(".")) {
            return Optional.empty();
        }
        if (word.equals("ALL") && before.equals("BY")) {
            return error(at, "U-SQL has no " + wordAt(at - 2) + " BY ALL.", "List the columns.");
        }
        if (word.equals(":") && after.equals(":")) {
            return error(at, "U-SQL has no :: cast.", requireNonNull(FUNCTIONS.get("CAST")));
        }
        if (before.equals("FROM") && tokens.get(at).getType() == UsqlLexer.CHARACTER) {
            return error(
                    at,
                    "U-SQL cannot select from a path.",
                    "Write @rows = EXTRACT * FROM \"path\"; and select from @rows.");
        }
        if (after.equals("(") && FUNCTIONS.containsKey(word)) {
            return lacking(at, FUNCTIONS);
        }
        boolean isUsedAsInSql = switch (word) {
            case "LIMIT", "TOP" -> after.matches("[0-9]+|@.*");
            case "WITH" -> before.equals("=") || before.equals("(");
            case "NULL", "TRUE", "FALSE" -> tokens.get(at).getText().equals(word) && !before.matches("IS|NOT");
            default -> after.matches("[^,;)].*") && !after.equals("FROM");
        };
        return isUsedAsInSql ? lacking(at, OTHER_WORDS) : Optional.empty();
    }

    /** {@code cast(x as int)} passes for a call up to its {@code as}. */
    private Optional<ScriptError> castAround(int at) {
        if (!wordAt(at).equals("AS") && !wordAt(at - 1).equals("AS")) {
            return Optional.empty();
        }
        for (int index = at - 1, depth = 0; index > first; index--) {
            depth += wordAt(index).equals(")") ? 1 : wordAt(index).equals("(") ? -1 : 0;
            if (depth < 0) {
                return wordAt(index - 1).matches("(TRY_)?CAST") ? lacking(index - 1, FUNCTIONS) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private Optional<ScriptError> lacking(int at, Map<String, String> forms) {
        return Optional.ofNullable(forms.get(wordAt(at)))
                .flatMap(form -> error(at, "This " + wordAt(at) + " is SQL's, and not U-SQL's.", form));
    }

    private Optional<ScriptError> error(int at, String problem, String form) {
        return Optional.of(new ScriptError(Spans.of(tokens.get(at)), problem, form + OR_SQL));
    }
}
