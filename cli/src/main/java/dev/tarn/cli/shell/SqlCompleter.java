package dev.tarn.cli.shell;

import dev.tarn.engine.SqlInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.CompletionMatcher;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Completes a path inside a string, a table where one must come, and elsewhere a column, a function or a keyword. */
final class SqlCompleter implements Completer {
    private static final String BEFORE_TABLE = "(?i)\\b(?:FROM|JOIN|INTO|TABLE|VIEW|DESCRIBE|SUMMARIZE)\\s+";
    private static final String NAME = "(?:\"[^\"]+\"|[\\p{L}_][\\p{L}\\p{N}_]*+)";
    private static final Pattern AT_TABLE = Pattern.compile(BEFORE_TABLE + "\\z");

    /** A path, a table's name, or a call such as {@code read_csv(…)} unless a look at that could write a file of rejects. */
    private static final Pattern SOURCE = Pattern.compile(
            BEFORE_TABLE + "('[^']+'|read_\\w+\\((?![^()]*rejects)[^()]*\\)|" + NAME + "(?:\\." + NAME + ")*)");

    private final Database database;
    private final PathCompleter paths;
    private final Map<String, List<String>> known = new HashMap<>();

    /** Those that the last statement with any read, for a select list that is typed before its FROM. */
    private List<String> recentSources = List.of();

    SqlCompleter(Database database, PathCompleter paths) {
        this.database = database;
        this.paths = paths;
    }

    /** The statement may have changed any table or file. */
    void hasRun(String statement) {
        known.clear();
        recentSources = sourcesIn(statement);
    }

    private List<String> sourcesIn(String text) {
        List<String> named =
                SOURCE.matcher(text).results().map(source -> source.group(1)).toList();
        return named.isEmpty() ? recentSources : named;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String word = line.word();
        if (((StatementParser.Word) line).isString()) {
            candidates.addAll(paths.startingWith(word));
            return;
        }
        String before = line.line().substring(0, line.cursor() - word.length());
        if (AT_TABLE.matcher(before).find()) {
            lookUp("SHOW TABLES").forEach(table -> candidates.add(name(table, "tables")));
            Stream.of("read_csv", "read_parquet", "read_json", "read_avro", "read_xlsx", "range", "unnest")
                    .forEach(name -> candidates.add(function(name)));
            return;
        }
        for (String source : sourcesIn(line.line())) {
            lookUp("DESCRIBE " + source).forEach(column -> candidates.add(name(column, "columns")));
        }
        if (!word.isEmpty() && !before.endsWith(".")) {
            boolean isLowerCase = Character.isLowerCase(word.charAt(0));
            for (String keyword : SqlInput.keywords()) {
                String typed = isLowerCase ? keyword.toLowerCase(Locale.ROOT) : keyword;
                candidates.add(new Candidate(typed, typed, "keywords", null, null, null, true));
            }
            SqlInput.functions().forEach(name -> candidates.add(function(name)));
        }
    }

    private List<String> lookUp(String statement) {
        return known.computeIfAbsent(
                statement,
                unused -> database.lookUp(statement).stream()
                        .filter(name -> name.chars().noneMatch(Character::isISOControl))
                        .toList());
    }

    private static Candidate function(String name) {
        return new Candidate(name + "(", name + "()", "functions", null, null, null, false);
    }

    private static Candidate name(String name, String group) {
        String typed = name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
        return new Candidate(typed, name, group, null, null, null, false);
    }

    /** A name that needs quotes is found by what is inside them. */
    static final class ByPrefix implements CompletionMatcher {
        private String word = "";

        private List<Candidate> found = List.of();

        @Override
        public void compile(
                Map<LineReader.Option, Boolean> options,
                boolean prefix,
                CompletingParsedLine line,
                boolean caseInsensitive,
                int errors,
                String originalGroupName) {
            word = line.word();
        }

        @Override
        public List<Candidate> matches(List<Candidate> candidates) {
            found = candidates.stream()
                    .filter(this::isMatch)
                    .distinct()
                    .collect(Collectors.toCollection(ArrayList::new));
            return found;
        }

        @Override
        public @Nullable Candidate exactMatch() {
            return null;
        }

        /** Paths are in no group, and their case counts. */
        private boolean isMatch(Candidate candidate) {
            String value = candidate.value();
            return candidate.group() == null
                    ? value.startsWith(word)
                    : value.regionMatches(true, value.startsWith("\"") ? 1 : 0, word, 0, word.length());
        }

        /** It never takes away from what was typed. */
        @Override
        public String getCommonPrefix() {
            String common = found.stream()
                    .map(Candidate::value)
                    .reduce(ByPrefix::commonStart)
                    .orElse("");
            return common.length() > word.length() && !common.startsWith("\"") ? common : word;
        }

        private static String commonStart(String one, String other) {
            int end = Arrays.mismatch(one.toCharArray(), other.toCharArray());
            return end < 0 ? one : one.substring(0, end);
        }
    }
}
