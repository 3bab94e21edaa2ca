package dev.tarn.connectors.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.text.Delimiters;
import dev.tarn.connectors.text.LooseRows;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.format.InferenceRequest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads some text in each dialect that it could have, and takes the one that explains it best. */
record DialectSearch(InferenceRequest request, Dialect given, ValueShapes shapes) {
    private static final int MOST_ROWS = 200;

    /** After so many, only a row with quotes can tell more of the fields. */
    private static final int ROWS_TO_JUDGE_FIELDS = 40;

    // What each oddity costs, in lines that are not explained at all.
    private static final double RAGGED_ROW = 0.4;
    private static final double TITLE_OR_FOOTER = 0.25;
    private static final double LOOSE_QUOTE = 0.1;
    private static final double QUOTED_LINE_BREAK = 0.08;
    private static final double QUOTES_LEFT_ON = 2 * LOOSE_QUOTE;
    private static final int MOST_TITLES = 10;

    /** So many in every line make a sign that values seldom have as likely a delimiter as any. */
    private static final int SIGNS_BEYOND_CHANCE = 3;

    /** In quotes, and the last one inside ends a word. In {@code "Ash" and "Elm"} it starts one, so those may be text. */
    private static final Pattern LOOSELY_QUOTED = Pattern.compile("\".*[\\p{L}\\p{N}]\"[^\"]*\"");

    // How much a field looks like one value.
    private static final double EMPTY = 0.9;
    private static final double HALF_QUOTED = 0.8;
    private static final double HOLDS_PUNCTUATION = 0.5;
    private static final double HOLDS_CONTROL = 0;

    // Any text is a table of one column, and most is one of words.
    private static final double ONE_COLUMN_OF_TEXT = 0.5;
    private static final double SEVERAL_COLUMNS = 0.95;
    private static final double BY_COMMON_CHARACTER = 0.7;
    private static final double FOR_EACH_LIKELIER_DELIMITER = 0.003;

    /** A reading with this much of the best one's score is plausible too. */
    private static final double CLOSE = 0.85;

    /**
     * The best.
     *
     * @param mayHaveQuotes whether quotes could have been taken for such without a fault although they were not
     * @param rival another delimiter that explains the text nearly as well
     */
    record Found(Dialect dialect, boolean mayHaveQuotes, Optional<String> rival) {}

    private record Reading(Dialect dialect, List<LooseRows.Row> rows) {}

    /** It {@code isRegular} if it has several columns, and each line is a row with all of them. */
    private record Scored(Reading reading, double score, boolean isRegular) {
        Dialect dialect() {
            return reading.dialect();
        }
    }

    /** Unless the text {@code isWhole}, its last row may be cut off. */
    Found in(byte[] utf8, boolean isWhole, int skipRows) {
        String text = firstLines(utf8, (long) skipRows + MOST_ROWS);
        Function<Dialect, Reading> reader = dialect -> read(utf8, isWhole, skipRows, dialect);
        var best = new Scored(new Reading(given, List.of()), -1, false);
        List<Scored> all = new ArrayList<>();
        for (String delimiter : delimitersIn(text)) {
            if (Delimiters.isCommonInValues(delimiter)
                    && best.score() > BY_COMMON_CHARACTER
                    && !isBeyondChance(delimiter, best.reading())) {
                continue;
            }
            boolean areQuotesSound = false;
            List<Dialect> variants = variantsOf(given.withDelimiter(delimiter), text);
            for (int variant = 0; variant < variants.size(); variant++) {
                Dialect dialect = variants.get(variant);
                if (areQuotesSound && !dialect.quoting()) {
                    continue;
                }
                Reading reading = reader.apply(dialect);
                reading = hasSpacesAfterDelimiters(reading) ? reader.apply(dialect.trimmingSpaces()) : reading;
                areQuotesSound |= dialect.quote() == '"'
                        && reading.rows().stream().noneMatch(row -> row.isBroken() || row.lineBreaks() > 0);
                if (variant == 0 && reading.rows().stream().anyMatch(LooseRows.Row::isBroken)) {
                    variants.addAll(mendingsOf(dialect));
                }
                Scored scored = score(reading, CLOSE * best.score());
                all.add(scored);
                best = scored.score() > best.score() ? scored : best;
            }
        }
        boolean hasDroppedQuotes = given.quoting() && !best.dialect().quoting();
        return new Found(
                best.dialect(),
                hasDroppedQuotes
                        && reader.apply(best.dialect().withQuotes('"', null)).rows().stream()
                                .noneMatch(LooseRows.Row::isBroken),
                rivalOf(best, all));
    }

    private static boolean isBeyondChance(String delimiter, Reading reading) {
        return Delimiters.isSign(delimiter)
                && reading.rows().stream()
                        .allMatch(row -> row.text().length()
                                        - row.text().replace(delimiter, "").length()
                                >= SIGNS_BEYOND_CHANCE);
    }

    private static String firstLines(byte[] utf8, long count) {
        int end = 0;
        for (long left = count; left > 0 && end < utf8.length; end++) {
            left -= utf8[end] == '\n' ? 1 : 0;
        }
        return new String(utf8, 0, end, UTF_8);
    }

    /** One that the best reading leaves inside its text, and not in its numbers or its quotes. */
    private Optional<String> rivalOf(Scored best, List<Scored> all) {
        for (Scored other : all) {
            String delimiter = other.dialect().delimiter();
            if (other.isRegular()
                    && other.score() >= CLOSE * best.score()
                    && !delimiter.equals(best.dialect().delimiter())
                    && best.reading().rows().stream()
                            .flatMap(row -> row.fields().stream())
                            .anyMatch(field -> field.contains(delimiter)
                                    && tidiness(field, best.dialect()) <= HOLDS_PUNCTUATION)) {
                return Optional.of(delimiter);
            }
        }
        return Optional.empty();
    }

    /** The first that does not occur stands for all such, and makes one column. */
    private List<String> delimitersIn(String text) {
        if (!request.leavesOpen(InferenceRequest.Choice.DELIMITER)) {
            return List.of(given.delimiter());
        }
        Map<Boolean, List<String>> byPresence =
                Delimiters.LIKELY.stream().collect(Collectors.partitioningBy(text::contains));
        Set<String> delimiters = new LinkedHashSet<>(List.of(given.delimiter()));
        requireNonNull(byPresence.get(false)).stream().findFirst().ifPresent(delimiters::add);
        delimiters.addAll(requireNonNull(byPresence.get(true)));
        return List.copyOf(delimiters);
    }

    private List<Dialect> variantsOf(Dialect plain, String text) {
        Dialect dialect = plain.delimiter().equals(" ") && request.leavesOpen(InferenceRequest.Choice.SPACES)
                ? plain.trimmingSpaces()
                : plain;
        List<Dialect> variants = new ArrayList<>(List.of(dialect));
        if (request.leavesOpen(InferenceRequest.Choice.QUOTES)) {
            if (text.contains("\\\"")) {
                variants.add(dialect.withQuotes('"', '\\'));
            }
            if (text.contains("'" + dialect.delimiter()) || text.contains(dialect.delimiter() + "'")) {
                variants.add(dialect.withQuotes('\'', null));
            }
            if (text.contains("\"")) {
                variants.add(dialect.withoutQuotes());
            }
        }
        return variants;
    }

    /** Those in which quotes that seem broken may be sound. */
    private List<Dialect> mendingsOf(Dialect dialect) {
        List<Dialect> mendings = new ArrayList<>();
        if (request.leavesOpen(InferenceRequest.Choice.SPACES)) {
            mendings.add(dialect.trimmingSpaces());
        }
        if (request.leavesOpen(InferenceRequest.Choice.QUOTES)) {
            mendings.add(dialect.withLooseQuotes());
        }
        return mendings;
    }

    private static Reading read(byte[] utf8, boolean isWhole, int skipRows, Dialect dialect) {
        List<LooseRows.Row> all = LooseRows.of(utf8, 0, utf8.length, dialect, skipRows + MOST_ROWS);
        List<LooseRows.Row> rows = all.stream()
                .limit(isWhole || all.size() < 2 ? all.size() : all.size() - 1)
                .skip(skipRows)
                .filter(row -> !row.text().isBlank())
                .toList();
        List<LooseRows.Row> uncommented = rows.stream()
                .filter(row -> !row.text().startsWith("#") && !row.text().startsWith("//"))
                .toList();
        return new Reading(dialect, uncommented.isEmpty() ? rows : uncommented);
    }

    /** So it is if nearly every delimiter has one, or if a space hides an opening quote. */
    private boolean hasSpacesAfterDelimiters(Reading reading) {
        Dialect dialect = reading.dialect();
        if (!request.leavesOpen(InferenceRequest.Choice.SPACES) || dialect.trimSpaces()) {
            return false;
        }
        int filled = 0;
        int spaced = 0;
        for (LooseRows.Row row : reading.rows()) {
            for (int index = 1; index < row.fields().size(); index++) {
                String field = row.fields().get(index);
                filled += field.isEmpty() ? 0 : 1;
                if (!field.isEmpty() && field.charAt(0) == ' ') {
                    spaced++;
                    if (dialect.quoting() && field.length() > 1 && field.charAt(1) == dialect.quote()) {
                        return true;
                    }
                }
            }
        }
        return 4 * spaced > 3 * filled;
    }

    /**
     * From 0 to 1: how many lines are rows of one table, how likely its delimiter is, and how much its fields look like values.
     * The last is left out of a score that is below {@code least} without it.
     */
    private Scored score(Reading reading, double least) {
        List<LooseRows.Row> rows = reading.rows();
        var widths = new Widths();
        int lineBreaks = 0;
        for (LooseRows.Row row : rows) {
            widths.add(row.fields().size());
            lineBreaks += row.lineBreaks();
        }
        int width = Math.max(1, widths.commonestFrom(2));
        double cost = costOfOddRows(reading, width, widths.count(width)) + QUOTED_LINE_BREAK * lineBreaks;
        double score = (1 - cost / Math.max(1, rows.size() + lineBreaks)) * likelihood(reading, width, cost);
        return new Scored(reading, score < least ? score : score * (1 + tidiness(reading)) / 2, width > 1 && cost == 0);
    }

    private static double costOfOddRows(Reading reading, int width, int rowsOfWidth) {
        List<LooseRows.Row> rows = reading.rows();
        int titles = 0;
        while (width > 1
                && titles < Math.min(rows.size(), MOST_TITLES)
                && rows.get(titles).fields().size() == 1) {
            titles++;
        }
        double cost = 0;
        for (int index = 0; index < rows.size(); index++) {
            LooseRows.Row row = rows.get(index);
            if (row.isBroken() || (!reading.dialect().quoting() && splitsQuotedValue(row))) {
                cost++;
            } else if (row.isLooseIn(reading.dialect())) {
                // Only the right number of fields shows that each ended where it should.
                cost += row.fields().size() == width ? LOOSE_QUOTE : 1;
            } else if (row.fields().size() != width) {
                boolean isAtEdge = (index < titles && titles + 1 < rows.size())
                        || (index >= rows.size() - 2 && index > titles + 1);
                // One row makes no table, and a line with a delimiter of its own is no title.
                boolean isTitle = isAtEdge && rowsOfWidth > 1 && freedomFromDelimiters(row.text()) == 1;
                cost += row.fields().size() > 1 ? RAGGED_ROW : isTitle ? TITLE_OR_FOOTER : 1;
            } else if (!reading.dialect().quoting()
                    && row.fields().stream().anyMatch(LOOSELY_QUOTED.asMatchPredicate())) {
                // Tidiness counts this too, but by the field, and so too little in a wide table.
                cost += QUOTES_LEFT_ON;
            }
        }
        return cost;
    }

    /** Whether one field opens quotes, and a later one closes them. */
    private static boolean splitsQuotedValue(LooseRows.Row row) {
        boolean isOpen = false;
        for (String field : row.fields()) {
            boolean opens = field.startsWith("\"");
            boolean closes = field.endsWith("\"");
            if (isOpen && closes && !opens) {
                return true;
            }
            isOpen = opens ? !closes : isOpen;
        }
        return false;
    }

    private double tidiness(Reading reading) {
        double sum = 0;
        int fields = 0;
        for (int index = 0; index < reading.rows().size(); index++) {
            LooseRows.Row row = reading.rows().get(index);
            if (index < ROWS_TO_JUDGE_FIELDS
                    || row.text().contains("\"")
                    || row.text().contains("'")) {
                for (String field : row.fields()) {
                    sum += tidiness(field, reading.dialect());
                    fields++;
                }
            }
        }
        return fields == 0 ? 1 : sum / fields;
    }

    private double tidiness(String field, Dialect dialect) {
        String value = field.strip();
        if (dialect.isQuoted(dialect.trimSpaces() ? value : field)) {
            return 1;
        }
        if (value.isEmpty()) {
            return EMPTY;
        }
        char first = value.charAt(0);
        char last = value.charAt(value.length() - 1);
        // Two quotes with nothing between them are written for an empty value in any dialect.
        if (first == last && value.length() > 2 && (first == '"' || first == '\'')) {
            return 0;
        }
        double freedom = freedomFromDelimiters(value);
        if (freedom < 1 && shapes.of(value).family() == ValueShape.Family.TEXT) {
            return freedom;
        }
        return first == '"' || last == '"' ? HALF_QUOTED : 1;
    }

    /** Values have punctuation far more often than tabs, and prose has a space after a comma. */
    private static double freedomFromDelimiters(String text) {
        char[] chars = text.toCharArray();
        double freedom = 1;
        int signs = 0;
        for (int at = 0; at < chars.length; at++) {
            char next = at + 1 < chars.length ? chars[at + 1] : '\0';
            switch (chars[at]) {
                case '\t', '\u0001', '\u001F' -> freedom = HOLDS_CONTROL;
                case ';', '|' -> freedom = Math.min(freedom, HOLDS_PUNCTUATION);
                case ',' -> freedom = Math.min(freedom, next == ' ' ? 1 : HOLDS_PUNCTUATION);
                case ':' -> freedom = Math.min(freedom, next == ':' ? HOLDS_PUNCTUATION : 1);
                case '^', '~', '#' -> freedom = Math.min(freedom, ++signs > 1 ? HOLDS_PUNCTUATION : 1);
                default -> {}
            }
        }
        return freedom;
    }

    private double likelihood(Reading reading, int width, double cost) {
        List<LooseRows.Row> rows = reading.rows();
        if (width == 1) {
            // Without a name above it, 1,5 is more likely two numbers than one.
            return !rows.isEmpty() && !rows.get(0).text().contains(",") && hasValuesIn(rows, 0, reading.dialect())
                    ? 1
                    : ONE_COLUMN_OF_TEXT;
        }
        String delimiter = reading.dialect().delimiter();
        double likelihood = SEVERAL_COLUMNS - FOR_EACH_LIKELIER_DELIMITER * Delimiters.LIKELY.indexOf(delimiter);
        if (!Delimiters.isCommonInValues(delimiter)) {
            // One that only ends each line explains nothing.
            boolean onlyEndsLines = width == 2
                    && rows.stream()
                            .allMatch(row -> row.fields().size() == 2
                                    && row.fields().get(1).isEmpty());
            return onlyEndsLines && !hasValuesIn(rows, 0, reading.dialect()) ? ONE_COLUMN_OF_TEXT : likelihood;
        }
        // Words fall into columns by chance, so odd rows must be made up for by a table that is mostly values.
        List<LooseRows.Row> regular =
                rows.stream().filter(row -> row.fields().size() == width).toList();
        long typed = IntStream.range(0, width)
                .filter(column -> hasValuesIn(regular, column, reading.dialect()))
                .count();
        boolean isTable = cost == 0 ? typed > 0 : 2 * typed > width && 3 * regular.size() > 2 * rows.size();
        return !isTable
                ? 0
                : cost == 0 && isBeyondChance(delimiter, reading) ? likelihood : BY_COMMON_CHARACTER * likelihood;
    }

    /** The first row may have names. */
    private boolean hasValuesIn(List<LooseRows.Row> rows, int column, Dialect dialect) {
        return rows.size() > 1
                && rows.stream()
                        .skip(1)
                        .allMatch(row -> isValue(dialect.bare(row.fields().get(column))));
    }

    private boolean isValue(String text) {
        return shapes.of(text).family() != ValueShape.Family.TEXT || SqlShapes.isTimeOfDay(text);
    }
}
