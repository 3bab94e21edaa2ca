package dev.tarn.functions.sql.pattern;

import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.scalar.Ascii;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** The characters that one element of a regular expression accepts. ASCII is looked up, and any other is tested. */
final class CharacterSet {
    private static final int ASCII = 0x80;

    /** Each at the place of its number in {@link Character#getType}. */
    private static final List<String> CATEGORIES =
            List.of("- Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf - Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf"
                    .split(" ", -1));

    /** The first and last character of each range. */
    private static final Map<String, String> POSIX_RANGES = Map.ofEntries(
            Map.entry("alnum", "09AZaz"),
            Map.entry("alpha", "AZaz"),
            Map.entry("ascii", "\0\177"),
            Map.entry("blank", "\t\t  "),
            Map.entry("cntrl", "\0\37\177\177"),
            Map.entry("digit", "09"),
            Map.entry("graph", "!~"),
            Map.entry("lower", "az"),
            Map.entry("print", " ~"),
            Map.entry("punct", "!/:@[`{~"),
            Map.entry("space", "\t\r  "),
            Map.entry("upper", "AZ"),
            Map.entry("word", "09AZaz__"),
            Map.entry("xdigit", "09AFaf"));

    private final boolean[] ascii = new boolean[ASCII];
    private final IntPredicate members;

    CharacterSet(IntPredicate members) {
        this.members = members;
        for (int character = 0; character < ASCII; character++) {
            ascii[character] = members.test(character);
        }
    }

    /** The bytes of the character that starts there, or 0 if it is not in the set. */
    int widthAt(byte[] text, int at) {
        byte lead = text[at];
        if (lead >= 0) {
            return ascii[lead] ? 1 : 0;
        }
        return members.test(Utf8.codePointAt(text, at)) ? Utf8.width(lead) : 0;
    }

    /** Where the run of its members ends that starts there. */
    int endOfRun(byte[] text, int from, int limit) {
        int at = from;
        for (int width; at < limit && (width = widthAt(text, at)) > 0; ) {
            at += width;
        }
        return at;
    }

    boolean mayStartWith(int lead) {
        return lead >= ASCII || ascii[lead];
    }

    static boolean isOfWord(int character) {
        return Ascii.isLetter(character) || Ascii.isDigit(character) || character == '_';
    }

    /** Such as {@code alpha}. */
    static Optional<IntPredicate> posix(String name) {
        return Optional.ofNullable(POSIX_RANGES.get(name))
                .map(ends -> character -> IntStream.range(0, ends.length() / 2)
                        .anyMatch(range ->
                                character >= ends.charAt(2 * range) && character <= ends.charAt(2 * range + 1)));
    }

    /** A category such as {@code L} or {@code Lu}, or a script such as {@code Greek}. */
    static Optional<IntPredicate> unicode(String name) {
        if (name.equals("Any")) {
            return Optional.of(character -> true);
        }
        if (name.matches("[A-Z][a-z]?") && CATEGORIES.stream().anyMatch(category -> category.startsWith(name))) {
            return Optional.of(
                    character -> CATEGORIES.get(Character.getType(character)).startsWith(name));
        }
        return Stream.of(Character.UnicodeScript.values())
                .filter(script -> script.name().equalsIgnoreCase(name))
                .findFirst()
                .map(script -> character -> Character.UnicodeScript.of(character) == script);
    }

    /** By Unicode's simple case folding. */
    static IntPredicate inAnyCase(IntPredicate members) {
        return character ->
                members.test(character) || IntStream.of(casesOf(character)).anyMatch(members);
    }

    private static int[] casesOf(int character) {
        if (character >= ASCII) {
            return Cases.BY_FOLDED.getOrDefault(folded(character), new int[0]);
        }
        // This spares a pattern over ASCII the table. The Kelvin sign is a k, and the long s is an s.
        int small = Character.toLowerCase(character);
        return new int[] {small, Character.toUpperCase(character), small == 'k' ? '\u212A' : small == 's' ? 'ſ' : small
        };
    }

    /** Turkish's two other forms of i fold only to themselves. */
    private static int folded(int character) {
        return character == 'İ' || character == 'ı'
                ? character
                : Character.toLowerCase(Character.toUpperCase(character));
    }

    /** It is made when it is first needed. */
    private static final class Cases {
        private static final int PAST_LAST_CASED = 0x1F000;
        static final Map<Integer, int[]> BY_FOLDED = IntStream.range(0, PAST_LAST_CASED)
                .filter(character -> folded(character) != character)
                .boxed()
                .collect(Collectors.toMap(
                        CharacterSet::folded,
                        character -> new int[] {folded(character), character},
                        ArrayUtils::addAll));
    }
}
