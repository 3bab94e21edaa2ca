package dev.tarn.planner.sql.file;

import com.google.common.collect.ImmutableMap;
import dev.tarn.planner.source.FormatParameters;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Readers, writers and inference serve both languages, and advise in U-SQL's terms. This says the same in SQL's. */
public final class SqlAdvice {
    private static final String TEXT = "@?\"(?:[^\"\\\\]|\\\\.)*+\"";
    private static final Pattern OPTION = Pattern.compile("(?<![\\w'\"])(?<name>[a-z][A-Za-z]++)(?<colon>:(?:"
            + "Encoding\\.GetEncoding\\((?<encoding>" + TEXT + ")\\)"
            + "|new\\[]\\{(?<first>" + TEXT + "), …}"
            + "|(?<text>" + TEXT + "|'\\\\?.')"
            + "|(?<plain>true|false|\\d+))?)?");
    /** Such a fix is in neither language, and lists names that may be the user's. */
    private static final Pattern LISTS_NAMES = Pattern.compile("Use one of: |Did you mean |Give these, in order: ");

    private static final Map<String, String> USUAL_NAMES = Map.of(
            "outputHeader",
            "header",
            "skipFirstNRows",
            "skip",
            "padShortRows",
            "null_padding",
            "nullValues",
            "nullstr",
            "quoteCharacter",
            "quote",
            "quoteEscape",
            "escape");
    private static final Map<String, String> PHRASES = ImmutableMap.<String, String>builder()
            .put("use Extractors\\.Tsv\\(\\)", "add delimiter = '\\\\t'")
            .put("use Extractors\\.Text\\((.*)\\)", "add $1")
            .put("Extractors\\.Excel\\(\\)", "read_xlsx")
            .put("Extractors\\.Parquet\\(\\)", "read_parquet")
            .put("Extractors\\.Avro\\(\\)", "read_avro")
            .put("Extractors\\.Json\\(\\)", "read_json")
            .put(" to the extractor|, as in \"out/part\\{\\*}.csv\"", "")
            // With no --root, a leading slash means the top of the disk.
            .put("rejects = '/", "rejects = '")
            .put("an outputter", "COPY")
            .put(
                    "With overwrite = true, COPY",
                    "Without OVERWRITE_OR_IGNORE, PARTITION_BY replaces whole partitions. With OVERWRITE, COPY")
            .put(" for tarn peek as in --encoding \\S+ and in a script", ",")
            .put(" tarn peek prints the options that the file needs\\.", "")
            .put("For fractions, declare a double", "For fractions, declare a DOUBLE")
            .put("a double and use DateTime\\.FromOADate", "a number, and add it to DATE '1899-12-30'")
            .put("(?<=\\bas |\\ba )DateTime\\b", "DATE or TIMESTAMP")
            .put("(?<=\\bas )string\\b", "VARCHAR")
            .put("(?<=\\bas )long\\b\\??(?! as)", "BIGINT")
            .put("(?<=\\bas )int\\b\\??", "INTEGER")
            .put("(?<=\\bas )double\\b\\??", "DOUBLE")
            .put("declare the columns as tarn peek --all prints them", "declare the columns")
            .put("(?<=[Dd]eclare (?:them|the columns))(?=\\.)", ", as in columns = {'id': 'BIGINT'}")
            .put("(?<=[Dd]eclare (?:it|the column) as [A-Z]{3,9})(?=\\.)", ", in types = {…}")
            .put(", and tarn peek will print its EXTRACT| tarn peek prints an EXTRACT for it\\.", "")
            .put("an EXTRACT", "a SELECT")
            .put("(the )?EXTRACT(?!\\()", "the list of columns")
            .put("^the ", "The ")
            .put("is column1, column2", "is column0, column1")
            .buildOrThrow();

    private SqlAdvice() {}

    public static String of(String fix) {
        if (LISTS_NAMES.matcher(fix).lookingAt()) {
            return fix;
        }
        Set<String> options = new HashSet<>(FormatParameters.forReading("Csv").keySet());
        options.addAll(FormatParameters.forWriting("Csv").keySet());
        options.addAll(List.of("sheet", "range", "columnOptions"));
        Matcher option = OPTION.matcher(fix);
        String advice = option.replaceAll(found -> Matcher.quoteReplacement(inSql(option, options)));
        for (Map.Entry<String, String> phrase : PHRASES.entrySet()) {
            advice = advice.replaceAll(phrase.getKey(), phrase.getValue());
        }
        return advice;
    }

    private static String inSql(Matcher option, Set<String> known) {
        String given = option.group("name");
        String name = USUAL_NAMES.getOrDefault(given, OptionList.spell(given));
        if (!known.contains(given) || (option.group("colon") == null && name.equals(given))) {
            return option.group();
        }
        return Optional.ofNullable(option.group("plain"))
                .or(() -> Optional.ofNullable(option.group("first")).map(first -> "[" + quoted(first) + ", …]"))
                .or(() -> Optional.ofNullable(option.group("text")).map(SqlAdvice::quoted))
                .or(() -> Optional.ofNullable(option.group("encoding")).map(SqlAdvice::quoted))
                .map(value -> name + " = " + value)
                .orElse(name);
    }

    /** Of one of C#'s literals. */
    private static String quoted(String literal) {
        String text = literal.startsWith("@")
                ? literal.substring(2, literal.length() - 1)
                : literal.substring(1, literal.length() - 1).replaceAll("\\\\([\\\\'\"])", "$1");
        return (text.contains("\\u") ? "E'" : "'") + text.replace("'", "''") + "'";
    }
}
