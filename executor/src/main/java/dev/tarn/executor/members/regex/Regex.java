package dev.tarn.executor.members.regex;

import dev.tarn.executor.members.checks.Checks;
import dev.tarn.executor.runtime.DotNetException;
import dev.tarn.executor.runtime.Lambda;
import dev.tarn.executor.runtime.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A compiled pattern and its instance members. Threads may share one. */
public final class Regex {
    private static final int UNLIMITED = -1;

    private final String source;
    private final Pattern pattern;
    private final GroupNumbers groups;

    Regex(String source, Pattern pattern, GroupNumbers groups) {
        this.source = source;
        this.pattern = pattern;
        this.groups = groups;
    }

    @Member("bool Regex.IsMatch(string text)")
    public static boolean isMatch(Regex regex, String text) {
        return find(regex.matcherOf(text), 0);
    }

    @Member("Match Regex.Match(string text)")
    public static Match match(Regex regex, String text) {
        return regex.matchFrom(text, 0);
    }

    @Member("Match Regex.Match(string text, int start)")
    public static Match match(Regex regex, String text, int start) {
        Checks.range(start, 0, text.length());
        return regex.matchFrom(text, start);
    }

    @Member("MatchCollection Regex.Matches(string text)")
    public static List<Match> matches(Regex regex, String text) {
        return regex.firstMatches(text, UNLIMITED);
    }

    @Member("string Regex.Replace(string text, string replacement)")
    public static String replace(Regex regex, String text, String replacement) {
        return replace(regex, text, replacement, UNLIMITED);
    }

    @Member("string Regex.Replace(string text, string replacement, int count)")
    public static String replace(Regex regex, String text, String replacement, int count) {
        return regex.replaceFirst(text, count, match -> Substitutions.expand(match, replacement));
    }

    @Member("string Regex.Replace(string text, Func<Match, string> evaluator)")
    public static String replace(Regex regex, String text, Lambda evaluator) {
        return regex.replaceFirst(text, UNLIMITED, match -> Objects.toString(evaluator.call(match), ""));
    }

    @Member("string[] Regex.Split(string text)")
    public static List<String> split(Regex regex, String text) {
        return split(regex, text, 0);
    }

    /** What the groups captured comes between the parts, and does not count as one. A count of 0 is no limit. */
    @Member("string[] Regex.Split(string text, int count)")
    public static List<String> split(Regex regex, String text, int count) {
        List<String> parts = new ArrayList<>();
        int done = 0;
        for (Match match : regex.firstMatches(text, Checks.count(count) - 1)) {
            parts.add(text.substring(done, match.start));
            Match.groupList(match).stream()
                    .skip(1)
                    .filter(Group::success)
                    .map(Group::value)
                    .forEach(parts::add);
            done = match.end;
        }
        parts.add(text.substring(done));
        return parts;
    }

    @Override
    public String toString() {
        return source;
    }

    GroupNumbers groups() {
        return groups;
    }

    Match matchFrom(String text, int from) {
        return nextMatch(matcherOf(text), text, from);
    }

    private Matcher matcherOf(String text) {
        return pattern.matcher(new WatchedText(text));
    }

    private Match nextMatch(Matcher matcher, String text, int from) {
        return new Match(this, text, from <= text.length() && find(matcher, from) ? matcher.toMatchResult() : null);
    }

    private List<Match> firstMatches(String text, int count) {
        List<Match> matches = new ArrayList<>();
        Matcher matcher = matcherOf(text);
        int from = 0;
        while (matches.size() != count) {
            Match match = nextMatch(matcher, text, from);
            if (!Group.success(match)) {
                break;
            }
            matches.add(match);
            from = match.resumeAt();
        }
        return matches;
    }

    private String replaceFirst(String text, int count, Function<Match, String> replacement) {
        var result = new StringBuilder();
        int done = 0;
        for (Match match : firstMatches(text, count == UNLIMITED ? count : Checks.count(count))) {
            result.append(text, done, match.start).append(replacement.apply(match));
            done = match.end;
        }
        return result.append(text, done, text.length()).toString();
    }

    /** Java recurses for each repetition of a group with alternatives, where .NET uses the heap. */
    private static boolean find(Matcher matcher, int from) {
        try {
            return matcher.find(from);
        } catch (StackOverflowError e) {
            throw new DotNetException(
                    "InsufficientExecutionStackException",
                    "The pattern repeats a group too often for this text.",
                    "Repeat a class instead: [ab]* for (a|b)*, or [\\s\\S]* for (.|\\n)*.");
        }
    }
}
