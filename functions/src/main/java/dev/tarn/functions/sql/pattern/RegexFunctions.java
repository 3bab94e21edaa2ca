package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Packing;
import dev.tarn.functions.sql.nested.Structs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of regular expressions. Each is a macro that fills in what was left out, and a kernel. */
public final class RegexFunctions {
    private static final int LAST_GROUP = 9;
    private static final Expr WHOLE_MATCH = Expr.Constant.of(Kind.INT, 0);

    private RegexFunctions() {}

    @SqlFunction(
            value = {
                "BOOLEAN regexp_matches|regexp_like|rlike(VARCHAR text, VARCHAR pattern)",
                "BOOLEAN regexp_matches|regexp_like|rlike(VARCHAR text, VARCHAR pattern, VARCHAR options)"
            },
            doc =
                    "Whether the pattern, in RE2's syntax, is found in the text. The option `i` ignores case, `s` lets `.` match a line break, and `l` takes the pattern literally.")
    public static Expr matches(Invocation call) {
        return call.call("$regexp_matches", call.operand(0), call.operand(1), options(call, 2));
    }

    @SqlFunction("BOOLEAN $regexp_matches(VARCHAR text, VARCHAR pattern, VARCHAR options)")
    public static boolean matches(Bytes text, Bytes pattern, Bytes options, CallSite site) {
        return RegexMatcher.over(text, pattern, options, site).hasMatch();
    }

    @SqlFunction(
            value = {
                "BOOLEAN regexp_full_match(VARCHAR text, VARCHAR pattern)",
                "BOOLEAN regexp_full_match(VARCHAR text, VARCHAR pattern, VARCHAR options)"
            },
            doc = "Whether the pattern matches all of the text, as `SIMILAR TO` and `~` ask.")
    public static Expr matchesAll(Invocation call) {
        return call.call("$regexp_full_match", call.operand(0), call.operand(1), options(call, 2));
    }

    @SqlFunction("BOOLEAN $regexp_full_match(VARCHAR text, VARCHAR pattern, VARCHAR options)")
    public static boolean matchesAll(Bytes text, Bytes pattern, Bytes options, CallSite site) {
        return RegexMatcher.over(text, pattern, options, site).matchesAll();
    }

    @SqlFunction(
            value = {
                "VARCHAR regexp_extract(VARCHAR text, VARCHAR pattern)",
                "VARCHAR regexp_extract(VARCHAR text, VARCHAR pattern, VARCHAR options)",
                "VARCHAR regexp_extract(VARCHAR text, VARCHAR pattern, INTEGER group)",
                "VARCHAR regexp_extract(VARCHAR text, VARCHAR pattern, INTEGER group, VARCHAR options)"
            },
            doc = "The first match, or that group of it, or ''. Given names, it is a struct of the groups.")
    public static Expr extract(Invocation call) {
        boolean hasGroup = call.operands().size() > 2 && call.type(2).kind() == Kind.INT;
        return call.call(
                "$regexp_extract",
                call.operand(0),
                call.operand(1),
                hasGroup ? call.operand(2) : WHOLE_MATCH,
                options(call, hasGroup ? 3 : 2));
    }

    @SqlFunction("VARCHAR $regexp_extract(VARCHAR text, VARCHAR pattern, INTEGER group, VARCHAR options)")
    public static Bytes extract(Bytes text, Bytes pattern, @Nullable Integer group, Bytes options, CallSite site) {
        if (group != null && (group < 0 || group > LAST_GROUP)) {
            throw SqlErrors.invalid("There is no group " + group + ".", "Use one from 0 to " + LAST_GROUP + ".");
        }
        RegexMatcher regex = RegexMatcher.over(text, pattern, options, site);
        return group != null && regex.find(0) ? regex.appendGroup(group, site.newResult()) : site.newResult();
    }

    @SqlFunction({
        "STRUCT regexp_extract(VARCHAR text, VARCHAR pattern, VARCHAR[] names)",
        "STRUCT regexp_extract(VARCHAR text, VARCHAR pattern, VARCHAR[] names, VARCHAR options)"
    })
    public static Expr extractGroups(Invocation call) {
        List<?> names = (List<?>) Boxing.valueOf(call.constant(2));
        if (names == null || names.isEmpty() || names.contains(null)) {
            throw JobFailure.user("The groups need names.", "Give a list such as ['year', 'month'].");
        }
        Type struct = Structs.typeOf(names.stream()
                .map(name -> new Field((String) name, Type.STRING))
                .toList());
        return call.binder().kernel("$regexp_groups", struct, call.operand(0), call.operand(1), options(call, 3));
    }

    @SqlFunction("ANY $regexp_groups(VARCHAR text, VARCHAR pattern, VARCHAR options)")
    public static Bytes extractGroups(Bytes text, Bytes pattern, Bytes options, CallSite site) {
        RegexMatcher regex = RegexMatcher.over(text, pattern, options, site);
        int groups = site.resultType().arguments().size();
        requireGroup(regex, groups);
        boolean found = regex.find(0);
        Bytes struct = site.newResult();
        for (int group = 1; group <= groups; group++) {
            boolean has = found && regex.start(group) >= 0;
            Packing.appendText(struct, text.array(), has ? regex.start(group) : 0, has ? regex.end(group) : 0);
        }
        return struct;
    }

    @SqlFunction(
            value = {
                "VARCHAR[] regexp_extract_all(VARCHAR text, VARCHAR pattern)",
                "VARCHAR[] regexp_extract_all(VARCHAR text, VARCHAR pattern, INTEGER group)",
                "VARCHAR[] regexp_extract_all(VARCHAR text, VARCHAR pattern, INTEGER group, VARCHAR options)"
            },
            doc = "Every match, or that group of each.")
    public static Expr extractAll(Invocation call) {
        return call.call(
                "$regexp_extract_all",
                call.operand(0),
                call.operand(1),
                call.operandOr(2, WHOLE_MATCH),
                options(call, 3));
    }

    @SqlFunction("VARCHAR[] $regexp_extract_all(VARCHAR text, VARCHAR pattern, INTEGER group, VARCHAR options)")
    public static Bytes extractAll(Bytes text, Bytes pattern, int group, Bytes options, CallSite site) {
        RegexMatcher regex = RegexMatcher.over(text, pattern, options, site);
        Bytes matches = site.newResult();
        for (boolean found = group >= 0 && regex.find(0); found; found = regex.findNext()) {
            requireGroup(regex, group);
            if (regex.start(group) < 0) {
                Packing.appendNull(matches);
            } else {
                Packing.appendText(matches, text.array(), regex.start(group), regex.end(group));
            }
        }
        return matches;
    }

    @SqlFunction(
            value = {
                "VARCHAR regexp_replace(VARCHAR text, VARCHAR pattern, VARCHAR replacement)",
                "VARCHAR regexp_replace(VARCHAR text, VARCHAR pattern, VARCHAR replacement, VARCHAR options)"
            },
            doc =
                    "Replaces the first match, or every one with the option `g`. In the replacement, `\\1` is the first group.")
    public static Expr replace(Invocation call) {
        return call.call("$regexp_replace", call.operand(0), call.operand(1), call.operand(2), options(call, 3));
    }

    @SqlFunction("VARCHAR $regexp_replace(VARCHAR text, VARCHAR pattern, VARCHAR replacement, VARCHAR options)")
    public static Bytes replace(Bytes text, Bytes pattern, Bytes replacement, Bytes options, CallSite site) {
        RegexMatcher regex = RegexMatcher.over(text, pattern, options, site);
        checkReplacement(regex, replacement);
        Bytes result = site.newResult();
        int done = 0;
        for (boolean found = regex.find(0); found; found = regex.isGlobal() && regex.findNext()) {
            // An empty match just after another is none.
            if (regex.end(0) > done || done == 0) {
                appendReplacement(regex, replacement, result.append(text.array(), done, regex.start(0) - done));
                done = regex.end(0);
            }
        }
        return result.append(text.array(), done, text.length() - done);
    }

    private static void checkReplacement(RegexMatcher regex, Bytes replacement) {
        byte[] bytes = replacement.array();
        int end = replacement.length();
        for (int at = Words.indexOf(bytes, 0, end, '\\'); at < end; at = Words.indexOf(bytes, at + 2, end, '\\')) {
            if (at + 1 < end && Ascii.isDigit(bytes[at + 1])) {
                requireGroup(regex, bytes[at + 1] - '0');
            } else if (at + 1 == end || bytes[at + 1] != '\\') {
                throw SqlErrors.invalid(
                        "The replacement " + Excerpts.quote(replacement.toString()) + " has a stray backslash.",
                        "Write \\1 for a group, and \\\\ for a backslash.");
            }
        }
    }

    private static void appendReplacement(RegexMatcher regex, Bytes replacement, Bytes result) {
        byte[] bytes = replacement.array();
        int at = 0;
        while (at < replacement.length()) {
            boolean escaped = bytes[at] == '\\';
            if (escaped && bytes[at + 1] != '\\') {
                regex.appendGroup(bytes[at + 1] - '0', result);
            } else {
                result.appendByte(bytes[at]);
            }
            Failures.expectSize(result.length());
            at += escaped ? 2 : 1;
        }
    }

    @SqlFunction(
            value = {
                "VARCHAR[] regexp_split_to_array|string_split_regex|str_split_regex|regexp_split(VARCHAR text, VARCHAR pattern)",
                "VARCHAR[] regexp_split_to_array|string_split_regex|str_split_regex|regexp_split(VARCHAR text, VARCHAR pattern, VARCHAR options)"
            },
            doc = "The pieces between the matches.")
    public static Expr split(Invocation call) {
        return call.call("$regexp_split", call.operand(0), call.operand(1), options(call, 2));
    }

    @SqlFunction("VARCHAR[] $regexp_split(VARCHAR text, VARCHAR pattern, VARCHAR options)")
    public static Bytes split(Bytes text, @Nullable Bytes pattern, Bytes options, CallSite site) {
        RegexMatcher regex = pattern == null ? null : RegexMatcher.over(text, pattern, options, site);
        Bytes pieces = site.newResult();
        int start = 0;
        while (regex != null && start < text.length() && regex.find(start)) {
            // An empty match where a piece starts makes a piece of one character.
            boolean isEmpty = regex.end(0) == start;
            int end = isEmpty ? start + Utf8.width(text.array()[start]) : regex.start(0);
            if (isEmpty && end == text.length()) {
                break;
            }
            Packing.appendText(pieces, text.array(), start, end);
            start = isEmpty ? end : regex.end(0);
        }
        return Packing.appendText(pieces, text.array(), start, text.length());
    }

    @SqlFunction(value = "INTEGER regexp_count(VARCHAR text, VARCHAR pattern)", doc = "The number of matches.")
    public static Expr count(Invocation call) {
        return call.binder()
                .cast(call.call("len", call.call("regexp_extract_all", call.operand(0), call.operand(1))), Type.INT);
    }

    @SqlFunction(
            value = "VARCHAR regexp_escape(VARCHAR text)",
            total = true,
            doc = "A pattern that matches just this text.")
    public static Bytes escape(Bytes text, CallSite site) {
        Bytes result = site.newResult();
        for (int at = 0; at < text.length(); at++) {
            byte next = text.array()[at];
            if (next == 0) {
                result.append("\\x00");
            } else {
                boolean isPlain = next < 0 || next == '_' || Ascii.isLetter(next) || Ascii.isDigit(next);
                (isPlain ? result : result.appendByte('\\')).appendByte(next);
            }
        }
        return result;
    }

    private static Expr options(Invocation call, int index) {
        if (index >= call.operands().size()) {
            return Expr.Constant.of("");
        }
        Expr.Constant options = call.constant(index);
        if (options.absent()) {
            throw JobFailure.user("The options of " + call.name() + " are null.", "Leave them out.");
        }
        if (options.text().contains("g") && !call.name().equals("regexp_replace")) {
            throw JobFailure.user("Only regexp_replace has the option g.", "Leave it out.");
        }
        return options;
    }

    private static void requireGroup(RegexMatcher regex, int group) {
        if (group > regex.groupCount()) {
            throw SqlErrors.invalid(
                    "The pattern has no group " + group + ".", "Put brackets round each part of it that you want.");
        }
    }
}
