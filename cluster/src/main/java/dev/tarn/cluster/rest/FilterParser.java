package dev.tarn.cluster.rest;

import static java.util.Objects.requireNonNull;

import dev.tarn.cluster.history.JobQuery.Comparison;
import dev.tarn.cluster.history.JobQuery.Field;
import dev.tarn.cluster.history.JobQuery.Filter;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.core.error.Excerpts;
import dev.tarn.engine.JobReport;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of OData's {@code $filter} that ADLA's own tools send: comparisons of a field, with and, or and brackets. */
final class FilterParser {
    private static final int MOST_TOKENS = 400;
    private static final Pattern TOKEN = Pattern.compile("\\w*+'(?:[^']++|'')*+'|[^\\s(),']++|\\S");
    private static final Pattern QUOTED = Pattern.compile("(?s)\\w*'(.*)'");
    private static final Map<String, Field> FIELDS = new TreeMap<>(Map.of(
            "jobId",
            Field.ID,
            "name",
            Field.NAME,
            "submitter",
            Field.SUBMITTER,
            "priority",
            Field.PRIORITY,
            "degreeOfParallelism",
            Field.AU,
            "state",
            Field.STATE,
            "result",
            Field.RESULT,
            "submitTime",
            Field.SUBMIT_TIME,
            "startTime",
            Field.START_TIME,
            "endTime",
            Field.END_TIME));

    /** All of ADLA's, so that a filter written for it is valid. */
    private static final List<String> STATES = List.of(
            "New",
            "Accepted",
            "Compiling",
            "Queued",
            "Scheduling",
            "Starting",
            "Running",
            "Paused",
            "WaitingForCapacity",
            "Ended");

    private static final List<String> RESULTS =
            Stream.of(JobReport.Result.values()).map(JobReport.Result::title).toList();
    private static final List<String> OPERATORS = List.of("eq", "ne", "lt", "le", "gt", "ge");

    private final Deque<String> tokens;

    private FilterParser(String text) {
        tokens =
                TOKEN.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(ArrayDeque::new));
    }

    static Filter parse(String text) {
        var parser = new FilterParser(text);
        if (parser.tokens.size() > MOST_TOKENS) {
            throw Refusal.bad("$filter has more than " + MOST_TOKENS + " words.");
        }
        Filter filter = parser.anyOf();
        if (!parser.tokens.isEmpty()) {
            throw expected("and, or or its end", parser.tokens.getFirst());
        }
        return filter;
    }

    static Field field(String name) {
        return requireNonNull(FIELDS.get(oneOf(FIELDS.keySet(), name)));
    }

    private Filter anyOf() {
        Filter filter = allOf();
        return skip("or") ? filter.or(anyOf()) : filter;
    }

    private Filter allOf() {
        Filter filter = condition();
        return skip("and") ? filter.and(allOf()) : filter;
    }

    private Filter condition() {
        if (skip("(")) {
            return closed(anyOf());
        }
        for (Comparison function : List.of(Comparison.CONTAINS, Comparison.STARTSWITH)) {
            if (skip(function.name())) {
                require("(");
                return closed(search(function));
            }
        }
        Field field = field(next());
        Comparison operator = Comparison.valueOf(oneOf(OPERATORS, next()).toUpperCase(Locale.ROOT));
        return Filter.of(field, operator, value(field, next()));
    }

    private Filter search(Comparison function) {
        if (!skip("tolower")) {
            Field field = field(next());
            require(",");
            return Filter.of(field, function, text(next()));
        }
        require("(");
        Field field = field(next());
        require(")");
        require(",");
        return Filter.ofLowerCase(field, function, text(next()));
    }

    private Filter closed(Filter filter) {
        require(")");
        return filter;
    }

    private static Object value(Field field, String token) {
        String bare = QUOTED.matcher(token).matches() ? text(token) : token;
        try {
            return switch (field) {
                case ID -> RestCalls.uuid(bare);
                case NAME, SUBMITTER -> text(token);
                case STATE -> oneOf(STATES, bare);
                case RESULT -> oneOf(RESULTS, bare);
                case PRIORITY, AU -> Long.valueOf(token);
                case SUBMIT_TIME, START_TIME, END_TIME ->
                    OffsetDateTime.parse(bare).toInstant().toEpochMilli();
            };
        } catch (NumberFormatException e) {
            throw expected("a whole number", token);
        } catch (DateTimeParseException | ArithmeticException e) {
            throw expected("a time such as 2019-06-30T12:00:00Z", token);
        }
    }

    /** A prefix, as in {@code datetimeoffset'…'}, only repeats what the field says. */
    private static String text(String token) {
        Matcher quoted = QUOTED.matcher(token);
        if (!quoted.matches()) {
            throw expected("text in single quotes", token);
        }
        return quoted.group(1).replace("''", "'");
    }

    private static String oneOf(Collection<String> words, String token) {
        return words.stream()
                .filter(token::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> expected("one of " + String.join(", ", words), token));
    }

    private String next() {
        return Objects.requireNonNullElse(tokens.poll(), "");
    }

    private boolean skip(String word) {
        return word.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
    }

    private void require(String word) {
        if (!skip(word)) {
            throw expected(word, next());
        }
    }

    private static Refusal expected(String what, String token) {
        return Refusal.bad("The query needs " + what + " where it "
                + (token.isEmpty() ? "ends" : "has " + Excerpts.quote(token)) + ".");
    }
}
