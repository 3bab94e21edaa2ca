package dev.tarn.functions.sql.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way into a document: a path such as {@code $.a[0]}, a pointer such as {@code /a/0}, or one key. */
final class JsonPath {
    private static final long NO_INDEX = Long.MAX_VALUE;
    private static final Pattern STEP = Pattern.compile(
            "\\.\"(?<quoted>(?:[^\"\\\\]++|\\\\.)++)\"|\\.(?<key>[^.\\[\"][^.\\[]*+)|\\[(?<index>\\*|#|(?:#?-)?\\d{1,18})]|\\[(?<mark>['\"])(?<bracketed>.*?)\\k<mark>]",
            Pattern.DOTALL);
    private static final Pattern POINTER_INDEX = Pattern.compile("0|[1-9]\\d{0,17}");

    private final List<Step> steps = new ArrayList<>();

    /** What it takes of an object, and of an array. A negative index counts from the end. */
    private record Step(@Nullable String key, boolean everyKey, long index, boolean everyIndex) {
        static Step ofKey(String key) {
            return new Step(key, false, NO_INDEX, false);
        }
    }

    JsonPath(String path) {
        if (path.startsWith("$")) {
            Matcher step = STEP.matcher(path);
            for (int at = 1; at < path.length(); at = step.end()) {
                if (!step.region(at, path.length()).lookingAt() || step.group().equals(".**")) {
                    throw SqlErrors.invalid(
                            "The JSON path " + Excerpts.quote(path) + " cannot be read from "
                                    + Excerpts.quote(path.substring(at)) + " on.",
                            "Write one such as $.a[0].b or $.a[*]. Tarn has no search at any depth, with .. or **.");
                }
                steps.add(stepOf(step));
            }
        } else if (path.startsWith("/")) {
            for (String part : path.substring(1).split("/", -1)) {
                long index = POINTER_INDEX.matcher(part).matches() ? Long.parseLong(part) : NO_INDEX;
                steps.add(new Step(part.replace("~1", "/").replace("~0", "~"), false, index, false));
            }
        } else if (!path.isEmpty()) {
            steps.add(keyOrWildcard(path));
        }
    }

    private static Step stepOf(Matcher step) {
        if (step.group("key") != null) {
            return keyOrWildcard(step.group("key"));
        }
        String index = step.group("index");
        if (index == null) {
            return Step.ofKey(
                    step.group("quoted") == null
                            ? step.group("bracketed")
                            : step.group("quoted").replaceAll("\\\\([\"\\\\])", "$1"));
        }
        return new Step(
                null,
                false,
                index.length() == 1 && !Ascii.isDigit(index.charAt(0))
                        ? NO_INDEX
                        : Long.parseLong(index.replace("#", "")),
                index.equals("*"));
    }

    private static Step keyOrWildcard(String key) {
        return key.equals("*") ? new Step(null, true, NO_INDEX, false) : Step.ofKey(key);
    }

    boolean hasWildcard() {
        return steps.stream().anyMatch(step -> step.everyKey() || step.everyIndex());
    }

    /** For where the result's type was chosen without seeing the path. */
    static JsonPath single(String text) {
        var path = new JsonPath(text);
        if (path.hasWildcard()) {
            throw SqlErrors.invalid(
                    "The JSON path " + Excerpts.quote(text) + " cannot have a * here.",
                    "Give it to json_extract or ->> as a constant.");
        }
        return path;
    }

    /** Reads a document, and hands each value that the path leads to on. */
    JsonDocuments.Reader leadingTo(JsonDocuments.Reader found) {
        return document -> follow(document, 0, found);
    }

    private void follow(JsonParser value, int depth, JsonDocuments.Reader found) throws IOException {
        if (depth == steps.size()) {
            found.read(value);
        } else if (value.isExpectedStartObjectToken()) {
            followKeys(value, depth, found);
        } else if (value.isExpectedStartArrayToken() && steps.get(depth).index() < 0) {
            followFromEnd(value, depth, found);
        } else if (value.isExpectedStartArrayToken()) {
            Step step = steps.get(depth);
            for (long index = 0; value.nextToken() != JsonToken.END_ARRAY; index++) {
                followIf(step.everyIndex() || index == step.index(), value, depth, found);
            }
        }
    }

    /** Of two equal keys, the first counts. */
    private void followKeys(JsonParser object, int depth, JsonDocuments.Reader found) throws IOException {
        Step step = steps.get(depth);
        boolean seen = false;
        for (String key = object.nextFieldName(); key != null; key = object.nextFieldName()) {
            boolean wanted = step.everyKey() || (!seen && key.equals(step.key()));
            seen |= wanted;
            object.nextToken();
            followIf(wanted, object, depth, found);
        }
    }

    /** Which element is meant is known only at the array's end, so they are kept and read again. */
    private void followFromEnd(JsonParser array, int depth, JsonDocuments.Reader found) throws IOException {
        Deque<Bytes> last = new ArrayDeque<>();
        long wanted = -steps.get(depth).index();
        while (array.nextToken() != JsonToken.END_ARRAY) {
            last.add(JsonDocuments.copy(
                    array, last.size() == wanted ? last.remove().clear() : new Bytes(0)));
        }
        if (last.size() == wanted) {
            JsonDocuments.parse(
                    last.element().array(), 0, last.element().length(), element -> follow(element, depth + 1, found));
        }
    }

    private void followIf(boolean wanted, JsonParser value, int depth, JsonDocuments.Reader found) throws IOException {
        if (wanted) {
            follow(value, depth + 1, found);
        } else {
            value.skipChildren();
        }
    }
}
