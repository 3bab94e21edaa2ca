package dev.tarn.engine.sql.function;

import dev.tarn.core.type.Type;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the matches and the groups of regular expressions to those of RE2, which DuckDB uses. */
class RegexMatcherTest {
    private static final int ROUNDS = Integer.getInteger("tarn.rounds", 12);
    private static final List<String> ATOMS =
            List.of("a", "a", "b", "b", "é", "A", "ab", ".", "[ab]", "[^a]", "\\w", "\\W", "\\s", "\\pL", "");
    private static final List<String> ANCHORS = List.of("^", "$", "\\b", "(?m:^)", "(?m:$)", "(?i)", "(?s)", "(?U)");
    private static final List<String> REPEATS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "{2,}");
    private static final List<String> LETTERS = List.of("a", "a", "a", "b", "b", "é", "É", "A", " ", "\n");

    private static final String SYNTAX = """
            a** a*?? a{2}{3} * (*) a|* ^* a{ a{,2} a{01} a{2,1} a{1001} (a{30}){40} (a{30}){30} a) (a (?:a (?=a) (?<!a) (?P<n>a) (?P<>a) (?i-s:A.) (?-) (?x)a \
            \\ \\1 \\8 \\101 \\0 \\x41 \\x4 \\x{e9} \\x{110000} \\x{D800} \\t|\\n|\\v \\_ \\. \\é \\e \\Z \\Aa .\\z \\Q.-\\E+ \\Q] [ [] []] [^]] [a-] [-a] [a-c-e] [c-a] [\\d-z] \
            [\\]] [\\b] [[] [[:alpha:]]+ [[:^alpha:]]+ [[:punct:]] [[:space:]] [[:xdigit:][:cntrl:]] [[:none:]] [:alpha:] \\d\\D \\S+ \\pN \\PL \\p{Lu} \\p{^Ll} \\P{^Sm} \\pP \\pS \\pZ \\pC \
            \\p{Greek}+ \\p{Han} \\p{Any} \\p{None} \\p{ (?i)k (?i)s (?i)i (?i)σ (?i)ß (?i)ᲀ (?i)[^k] (?i)\\W (?i)\\p{Lu} (?i)[\\x{80}-\\x{FFFF}] (?i)𐐀 a\\B. (a*)* (a*)+ (|a)+ (a|ab)(c|bcd)?""";

    private static void assertAgree(Stream<Call> calls) throws SQLException {
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(calls, found -> false);
        }
    }

    private static Domain domainOf(Stream<String> texts) {
        return new Domain(Type.STRING, texts.toList(), false);
    }

    private static Call call(String function, Domain... arguments) {
        return Call.of(
                function, function + (arguments.length == 2 ? "($1, $2)" : "($1, $2, $3, $4)"), List.of(arguments));
    }

    @Test
    void syntaxIsReadAsRe2ReadsIt() throws SQLException {
        Domain texts = domainOf(Stream.of("aaAbcd a{,2} a{01} 1z_.--[]+$\t\n\13", "kKKsSſiIİıσςΣßẞвВᲀé日𐐨"));
        assertAgree(Stream.of(call("regexp_extract_all", texts, domainOf(Stream.of(SYNTAX.split(" ", -1))))));
    }

    @Test
    void randomPatternsMatchAsInRe2() throws SQLException {
        var random = new Random(1);
        assertAgree(IntStream.range(0, ROUNDS).boxed().flatMap(round -> {
            Domain texts = domainOf(Stream.generate(() -> join(random.nextInt(9), "", () -> pick(random, LETTERS)))
                    .limit(6));
            Domain patterns = domainOf(Stream.generate(() -> "(" + pattern(random, 1) + ")(" + pattern(random, 2) + ")")
                    .limit(50));
            return Stream.of(
                    call("regexp_full_match", texts, patterns),
                    call("regexp_matches", texts, patterns),
                    call(
                            "regexp_replace",
                            texts,
                            patterns,
                            Domain.constants("VARCHAR", "<\\0,\\1,\\2>"),
                            Domain.constants("VARCHAR", "g")));
        }));
    }

    /** The first has more states than an automaton keeps, and the others start with a run or need a text. */
    @Test
    void searchesThatTakeShortCutsMatchAsInRe2() throws SQLException {
        var random = new Random(2);
        Domain texts =
                domainOf(Stream.generate(() -> join(40, "", () -> pick(random, List.of("a", "b", "a", "b", " "))))
                        .limit(60));
        Domain patterns = domainOf(
                Stream.of("[ab ]*a[ab ]{11}bb$", "([ab]+)bba", "\\w{2,}a b", "b* a", "(a|bb)ab( |aa)?ba", "^a.*aab"));
        assertAgree(Stream.of("regexp_matches", "regexp_full_match", "regexp_extract_all")
                .map(function -> call(function, texts, patterns)));
    }

    private static String pattern(Random random, int levels) {
        return join(1 + random.nextInt(4) / 3, "|", () -> join(1 + random.nextInt(2), "", () -> term(random, levels)));
    }

    private static String term(Random random, int levels) {
        if (random.nextInt(8) == 0) {
            return pick(random, ANCHORS);
        }
        String atom = levels > 0 && random.nextInt(3) == 0
                ? (random.nextBoolean() ? "(" : "(?:") + pattern(random, levels - 1) + ")"
                : pick(random, ATOMS);
        return atom.isEmpty() || random.nextBoolean() ? atom : atom + pick(random, REPEATS);
    }

    private static String join(int count, String separator, Supplier<String> part) {
        return Stream.generate(part).limit(count).collect(Collectors.joining(separator));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
