package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Wtf8;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads RE2's syntax. */
final class RegexParser {
    private static final int MOST_LEVELS = 200;
    private static final String CONTROL_LETTERS = "aftnrv";
    private static final String CONTROLS = "\7\f\t\n\r\13";
    private static final Pattern REPEAT = Pattern.compile("[*+?]|\\{(0|[1-9]\\d{0,7})(,(0|[1-9]\\d{0,7})?)?}");
    private static final Pattern GROUP_NAME = Pattern.compile("\\?P?<[\\p{L}\\p{N}_]+>");
    private static final Pattern FLAGS = Pattern.compile("\\?([imsU]*)(?:-([imsU]+))?([:)])");
    private static final Pattern QUOTED = Pattern.compile("\\\\Q(.*?)(?:\\\\E|\\z)", Pattern.DOTALL);
    private static final Pattern ANCHOR = Pattern.compile("\\\\([AzbB])");
    private static final Pattern PERL_CLASS = Pattern.compile("\\\\([dDsSwW])");
    private static final Pattern UNICODE_CLASS = Pattern.compile("\\\\([pP])(?:\\{(\\^?)(\\w+)}|(\\w))");
    private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\^?)(\\w+):]");
    private static final Pattern CODE =
            Pattern.compile("(0[0-7]{0,2}|[1-7][0-7]{1,2})|x(?:(\\p{XDigit}{2})|\\{0*(\\p{XDigit}{1,6})})");

    private final String pattern;
    private final Matcher token;
    private String flags;
    private int at;
    private int groups;

    /** The flags are letters, as in {@code (?is)}. */
    RegexParser(String pattern, String flags) {
        this.pattern = pattern;
        this.flags = flags;
        token = REPEAT.matcher(pattern);
    }

    RegexNode parse() {
        RegexNode whole = choice(0);
        if (at < pattern.length()) {
            throw refusal("a ) closes nothing");
        }
        return whole;
    }

    RegexNode parseLiterally() {
        return new RegexNode.Sequence(
                pattern.codePoints().mapToObj(this::literal).toList());
    }

    int groups() {
        return groups;
    }

    private RegexNode choice(int level) {
        if (level > MOST_LEVELS) {
            throw refusal("it nests too deeply");
        }
        List<RegexNode> options = new ArrayList<>();
        do {
            options.add(sequence(level));
        } while (take("|"));
        return new RegexNode.Choice(options);
    }

    private RegexNode sequence(int level) {
        List<RegexNode> parts = new ArrayList<>();
        boolean mayRepeat = false;
        while (at < pattern.length() && pattern.charAt(at) != '|' && pattern.charAt(at) != ')') {
            if (take(REPEAT)) {
                if (!mayRepeat) {
                    throw refusal(token.group() + " has nothing to repeat");
                }
                parts.add(repeat(parts.remove(parts.size() - 1)));
                mayRepeat = false;
            } else {
                List<RegexNode> more = take("(")
                        ? group(level)
                        : take(QUOTED)
                                ? token.group(1)
                                        .codePoints()
                                        .mapToObj(this::literal)
                                        .toList()
                                : List.of(atom());
                mayRepeat |= parts.addAll(more);
            }
        }
        return new RegexNode.Sequence(parts);
    }

    private RegexNode repeat(RegexNode body) {
        boolean isCounted = token.group(1) != null;
        int least = isCounted ? Integer.parseInt(token.group(1)) : token.group().equals("+") ? 1 : 0;
        int most = isCounted && token.group(2) == null
                ? least
                : token.group().equals("?") ? 1 : NumberUtils.toInt(token.group(3), RegexNode.UNBOUNDED);
        if (most != RegexNode.UNBOUNDED && most < least) {
            throw refusal(token.group() + " counts backwards");
        }
        return new RegexNode.Repeat(body, least, most, take("?") == has('U'));
    }

    /** Nothing, if it only sets flags for the rest of the group around it. */
    private List<RegexNode> group(int level) {
        String outerFlags = flags;
        int number = 0;
        if (take(FLAGS)) {
            flags = StringUtils.replaceChars(
                    StringUtils.replaceChars(flags, token.group(1), "") + token.group(1), token.group(2), "");
            if (token.group(3).equals(")")) {
                return List.of();
            }
        } else if (take(GROUP_NAME) || !take("?")) {
            number = ++groups;
        } else {
            throw refusal("(? starts no group that RE2 has");
        }
        RegexNode body = choice(level + 1);
        if (!take(")")) {
            throw refusal("a ( is never closed");
        }
        flags = outerFlags;
        return List.of(number == 0 ? body : new RegexNode.Group(number, body));
    }

    private RegexNode atom() {
        if (take(".")) {
            return oneOf(has('s') ? character -> true : character -> character != '\n');
        }
        if (take("^")) {
            return has('m') ? RegexNode.Anchor.LINE_START : RegexNode.Anchor.TEXT_START;
        }
        if (take("$")) {
            return has('m') ? RegexNode.Anchor.LINE_END : RegexNode.Anchor.TEXT_END;
        }
        if (take(ANCHOR)) {
            return switch (token.group(1)) {
                case "A" -> RegexNode.Anchor.TEXT_START;
                case "z" -> RegexNode.Anchor.TEXT_END;
                case "b" -> RegexNode.Anchor.WORD_EDGE;
                default -> RegexNode.Anchor.NO_WORD_EDGE;
            };
        }
        return take("[")
                ? oneOf(bracketed())
                : escapedClass().map(RegexParser::oneOf).orElseGet(() -> literal(character()));
    }

    private IntPredicate bracketed() {
        boolean negated = take("^");
        List<IntPredicate> items = new ArrayList<>();
        do {
            items.add(
                    take(POSIX_CLASS)
                            ? named(
                                    CharacterSet.posix(token.group(2)),
                                    !token.group(1).isEmpty())
                            : escapedClass().orElseGet(this::range));
        } while (!take("]"));
        return character -> items.stream().anyMatch(item -> item.test(character)) != negated;
    }

    private IntPredicate range() {
        int first = character();
        int last = !pattern.startsWith("-]", at) && take("-") ? character() : first;
        if (last < first) {
            throw refusal("a range runs backwards");
        }
        return cased(character -> character >= first && character <= last);
    }

    private Optional<IntPredicate> escapedClass() {
        if (take(UNICODE_CLASS)) {
            return Optional.of(named(
                    CharacterSet.unicode(Objects.requireNonNullElse(token.group(3), token.group(4))),
                    token.group(1).equals("P") != "^".equals(token.group(2))));
        }
        if (!take(PERL_CLASS)) {
            return Optional.empty();
        }
        IntPredicate members = switch (token.group(1)) {
            case "d", "D" -> Ascii::isDigit;
            case "w", "W" -> CharacterSet::isOfWord;
            default -> character -> " \t\n\f\r".indexOf(character) >= 0;
        };
        return Optional.of(named(Optional.of(members), StringUtils.isAllUpperCase(token.group(1))));
    }

    private IntPredicate named(Optional<IntPredicate> found, boolean negated) {
        IntPredicate members = cased(found.orElseThrow(() -> refusal("there is no class " + token.group())));
        return negated ? members.negate() : members;
    }

    private int character() {
        if (!take("\\")) {
            return next();
        }
        if (take(CODE)) {
            int code = token.group(1) != null
                    ? Integer.parseInt(token.group(1), 8)
                    : Integer.parseInt(Objects.requireNonNullElse(token.group(2), token.group(3)), 16);
            if (!Character.isValidCodePoint(code)) {
                throw refusal("\\" + token.group() + " is no character");
            }
            return code;
        }
        int escaped = next();
        if (CONTROL_LETTERS.indexOf(escaped) >= 0) {
            return CONTROLS.charAt(CONTROL_LETTERS.indexOf(escaped));
        }
        if (escaped > Byte.MAX_VALUE || Character.isLetterOrDigit(escaped)) {
            throw refusal("there is no escape \\" + Character.toString(escaped));
        }
        return escaped;
    }

    private RegexNode literal(int character) {
        return has('i') || Wtf8.isHalf(character)
                ? oneOf(cased(other -> other == character))
                : new RegexNode.Literal(character);
    }

    private IntPredicate cased(IntPredicate members) {
        return has('i') ? CharacterSet.inAnyCase(members) : members;
    }

    private static RegexNode oneOf(IntPredicate members) {
        return new RegexNode.OneOf(new CharacterSet(members));
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    private int next() {
        if (at == pattern.length()) {
            throw refusal("it ends inside brackets or after a backslash");
        }
        int character = pattern.codePointAt(at);
        at += Character.charCount(character);
        return character;
    }

    private boolean take(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private boolean take(Pattern syntax) {
        boolean found = token.usePattern(syntax).region(at, pattern.length()).lookingAt();
        at = found ? token.end() : at;
        return found;
    }

    EvaluationException refusal(String reason) {
        return SqlErrors.invalid(
                Excerpts.quote(pattern) + " is not a regular expression: " + reason + ".",
                "Use RE2's syntax, which has no lookaround and no backreferences.");
    }
}
