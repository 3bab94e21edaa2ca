package dev.tarn.functions.sql.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A regular expression in RE2's syntax, with the text that it is searching. Places are byte offsets. */
final class Re2 {
    /** RE2's limit on repeats inside each other. The library writes each one out, and has no limit of its own. */
    private static final int MOST_REPEATS = 1000;

    private static final Pattern REPEAT_OR_GROUP = Pattern.compile(
            "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\[pPx]\\{[^}]*\\}|\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]])*\\]|\\\\.|\\{(?:\\d+,)?(\\d{1,4}),?\\}|.");

    private final Matcher matcher;
    private final boolean global;
    private byte[] text = {};

    /** The options are DuckDB's letters. */
    private Re2(String pattern, String options) {
        int flags = 0;
        boolean literal = false;
        for (int index = 0; index < options.length(); index++) {
            char option = options.charAt(index);
            switch (option) {
                case 'c' -> flags &= ~Pattern.CASE_INSENSITIVE;
                case 'i' -> flags |= Pattern.CASE_INSENSITIVE;
                case 'm', 'n', 'p' -> flags &= ~Pattern.DOTALL;
                case 's' -> flags |= Pattern.DOTALL;
                case 'l' -> literal = true;
                case 'g', ' ', '\t', '\n' -> {}
                default ->
                    throw SqlErrors.invalid(
                            "A regular expression has no option " + Excerpts.quote(String.valueOf(option)) + ".",
                            "Use c, i, l, m, s or g.");
            }
        }
        global = options.indexOf('g') >= 0;
        matcher = compile(literal ? Pattern.quote(pattern) : pattern, flags).matcher(text);
    }

    /** The call's expression, which is compiled again only when the pattern or the options change. */
    static Re2 over(Bytes text, Bytes pattern, Bytes options, CallSite site) {
        Bytes both = site.newResult().append(options).appendByte(0).append(pattern);
        Re2 regex = site.prepared(
                both, key -> new Re2(key.substring(key.indexOf(0) + 1), key.substring(0, key.indexOf(0))));
        // The library takes only a whole array.
        regex.text = Arrays.copyOf(text.array(), text.length());
        regex.matcher.reset(regex.text);
        return regex;
    }

    private static Pattern compile(String pattern, int flags) {
        try {
            checkRepeats(pattern);
            return Pattern.compile(pattern, flags);
        } catch (PatternSyntaxException failure) {
            throw refusal(pattern, failure.getDescription());
        } catch (StackOverflowError tooDeep) {
            throw refusal(pattern, "it nests too deeply");
        }
    }

    private static void checkRepeats(String pattern) {
        if (pattern.indexOf('{') < 0) {
            return;
        }
        Deque<Integer> outer = new ArrayDeque<>();
        int mostInGroup = 1;
        int ofLast = 1;
        for (Matcher token = REPEAT_OR_GROUP.matcher(pattern); token.find(); ) {
            if (token.group(1) != null) {
                ofLast *= Math.max(1, Integer.parseInt(token.group(1)));
            } else if (token.group().equals("(")) {
                outer.push(mostInGroup);
                mostInGroup = 1;
                ofLast = 1;
            } else if (token.group().equals(")") && !outer.isEmpty()) {
                ofLast = mostInGroup;
                mostInGroup = outer.pop();
            } else {
                ofLast = 1;
            }
            mostInGroup = Math.max(mostInGroup, ofLast);
            if (ofLast > MOST_REPEATS) {
                throw refusal(pattern, "it repeats more than " + MOST_REPEATS + " times");
            }
        }
    }

    private static EvaluationException refusal(String pattern, String reason) {
        return SqlErrors.invalid(
                Excerpts.quote(pattern) + " is not a regular expression: " + reason + ".",
                "Use RE2's syntax, which has no lookaround and no backreferences.");
    }

    boolean isGlobal() {
        return global;
    }

    int groupCount() {
        return matcher.groupCount();
    }

    boolean matchesAll() {
        return matcher.matches();
    }

    boolean find(int from) {
        Cancellation.check();
        return from <= text.length && matcher.find(from);
    }

    /** Finds the match after this one. That may be an empty one where this one ends, unless this one is empty. */
    boolean findNext() {
        int end = end(0);
        return find(end > start(0) ? end : end + (end < text.length ? Utf8.width(text[end]) : 1));
    }

    /** Negative if the group took no part in the match. */
    int start(int group) {
        return matcher.start(group);
    }

    int end(int group) {
        return matcher.end(group);
    }

    Bytes appendGroup(int group, Bytes target) {
        return group > groupCount() || start(group) < 0
                ? target
                : target.appendExactly(text, start(group), end(group) - start(group));
    }
}
