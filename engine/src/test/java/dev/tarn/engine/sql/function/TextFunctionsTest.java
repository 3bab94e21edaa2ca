package dev.tarn.engine.sql.function;

import static java.util.Map.entry;

import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.blob.BlobEncodings;
import dev.tarn.functions.sql.blob.Digests;
import dev.tarn.functions.sql.blob.Uuids;
import dev.tarn.functions.sql.pattern.RegexFunctions;
import dev.tarn.functions.sql.pattern.Wildcards;
import dev.tarn.functions.sql.text.Addresses;
import dev.tarn.functions.sql.text.Characters;
import dev.tarn.functions.sql.text.Concatenation;
import dev.tarn.functions.sql.text.Distances;
import dev.tarn.functions.sql.text.Formatting;
import dev.tarn.functions.sql.text.Substrings;
import dev.tarn.functions.sql.text.TextEdits;
import dev.tarn.functions.sql.text.TextSearches;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextFunctionsTest {
    private static final Map<String, String> SPELLINGS = Map.ofEntries(
            entry("locate/2", "instr($2, $1)"),
            entry(
                    "locate/3",
                    "CASE WHEN $1 || $2 || $3 IS NULL THEN NULL WHEN $3 < 1 OR instr(substr($2, $3), $1) = 0 THEN 0 ELSE instr(substr($2, $3), $1) + least($3 - 1, length($2)) END"),
            entry("lpad/2", "lpad($1, $2, ' ')"),
            entry("rpad/2", "rpad($1, $2, ' ')"),
            entry("replace/2", "replace($1, $2, '')"),
            entry("space/1", "repeat(' ', $1)"),
            entry("octet_length/1", "strlen(hex($1)) // 2"),
            entry(
                    "initcap/1",
                    "array_to_string(list_transform(string_split($1, ' '), lambda word: upper(word[1]) || lower(word[2:])), ' ')"),
            entry(
                    "substring_index/3",
                    "CASE WHEN $1 || $2 || $3 IS NULL THEN NULL WHEN $2 = '' THEN '' ELSE list_reduce(CASE WHEN $3 < 0 THEN string_split($1, $2)[$3:] ELSE string_split($1, $2)[:$3] END, lambda text, piece: text || $2 || piece, '')[length($2) + 1:] END"),
            entry("like/2", "$1 LIKE $2"),
            entry("like/3", "like_escape($1, $2, $3)"),
            entry("ilike/2", "$1 ILIKE $2"),
            entry("ilike/3", "ilike_escape($1, $2, $3)"),
            entry("glob/2", "$1 GLOB $2"),
            entry("regexp_count/2", "len(regexp_extract_all($1, $2))::INTEGER"),
            entry("sha2/2", "CASE WHEN $2 = 256 THEN sha256($1) END"),
            entry("crc32/1", ""),
            entry("hash/3", ""),
            entry("uuid/0", ""),
            entry("uuidv7/0", ""));

    private static final Domain TEXTS = Domain.of(
            "VARCHAR",
            "|a|ab|aXbXXc|  a b\u00a0|héLLo wörldß|日本語|😀e\u0301|a,b,|a%b_c|a\nb|%41+%zz%e6%97%a5|ff|101|YWJj|YQ==|martha");
    private static final Domain PARTS = Domain.of("VARCHAR", "|a|X|,|ab| |é|本|XX|marhta");
    private static final Domain PATTERNS = new Domain(
            Type.STRING,
            Arrays.asList(
                    null,
                    "",
                    "a",
                    "b*",
                    "(a)|(b)",
                    "^.",
                    ".$",
                    "(X)+(.)?",
                    "\\pL+",
                    "(?i)l",
                    "a.b",
                    "(",
                    "\\b",
                    "(a{30}){40}",
                    "(?P<n>[^,]*),"),
            false);
    private static final Domain COUNTS = Domain.of("BIGINT", "0|1|2|3|9|-1|-2|-9");

    private static List<Domain> domainsOf(SqlSignature function, Field parameter) {
        String name = function.names().get(0);
        String type = SqlTypes.nameOf(parameter.type());
        return switch (parameter.name()) {
            case "text", "digits" -> List.of(TEXTS);
            case "separator" -> List.of(name.equals("array_to_string") ? Domain.constants(type, ", ") : PARTS);
            case "part", "old", "new", "padding", "characters", "other" -> List.of(PARTS);
            case "start", "count", "index", "length" -> List.of(new Domain(parameter.type(), COUNTS.texts(), false));
            case "pattern" ->
                List.of(
                        function.result().name().equals("STRUCT")
                                ? new Domain(Type.STRING, List.of("(a)|(b)", "(a)"), true)
                                : name.startsWith("regexp")
                                        ? PATTERNS
                                        : Domain.of(
                                                "VARCHAR",
                                                "|%|a|a%|%b|_|%X%X%|a_b%|%_c|_本_|%l_o%|a#%%|%#_%|H%|%%a__|*|a?|[a-b]*|*[!b]|[]a|a\\%*"));
            case "group" -> List.of(Domain.constants(type, "0|2|-1"));
            case "escape" -> List.of(Domain.of("VARCHAR", "#|"));
            case "options" -> List.of(Domain.constants("VARCHAR", name.equals("regexp_replace") ? "g|is|z" : "is|l"));
            case "replacement" -> List.of(Domain.of("VARCHAR", "|é|<\\0\\\\>|\\1|\\x"));
            case "names" -> List.of(Domain.constants("VARCHAR[]", "[p, q]"));
            case "path" -> List.of(Domain.of(type, "|a|/a.b/c|a\\b.c.d|a/|.x|a/.x|/"));
            case "template" -> List.of(Domain.of("VARCHAR", "a|{}"));
            case "bits" -> List.of(Domain.of(type, "256"));
            case "base" -> List.of(Domain.of(type, "1|2|16|36"));
            case "code_point" -> List.of(Domain.of(type, "0|65|233|128512|55296|1114112|-1"));
            case "id" ->
                List.of(Domain.of(type, "01890000-0000-7000-8000-000000000000|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"));
            default ->
                switch (type) {
                    case "ANY" -> Domain.ofEach("VARCHAR", "INTEGER", "BLOB", "INTEGER[]");
                    case "ANY[]", "T[]" -> Domain.ofEach("INTEGER[]", "VARCHAR[]");
                    default -> List.of(Domain.of(parameter.type()));
                };
        };
    }

    private static void assertAgree(Stream<Call> calls) throws SQLException {
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(calls, found -> found.ours().isNear(found.theirs()));
        }
    }

    private static Stream<Call> callsOf(Class<?>... holders) {
        return new RegistryCalls(SPELLINGS, TextFunctionsTest::domainsOf).of(holders);
    }

    @Test
    void textsAreDuckDbs() throws SQLException {
        assertAgree(callsOf(
                Concatenation.class,
                Substrings.class,
                TextSearches.class,
                TextEdits.class,
                Characters.class,
                Distances.class,
                Formatting.class));
        assertAgree(callsOf(Addresses.class).filter(call -> !call.sql().contains("url_extract")));
    }

    @Test
    void patternsAreDuckDbs() throws SQLException {
        assertAgree(callsOf(Wildcards.class, RegexFunctions.class));
    }

    @Test
    void encodingsAndHashesAreDuckDbs() throws SQLException {
        assertAgree(callsOf(BlobEncodings.class, Digests.class, Uuids.class));
    }

    @Test
    void randomLikePatternsMatchAsInDuckDb() throws SQLException {
        var random = new Random(1);
        assertAgree(Stream.generate(() -> Call.of(
                        "like",
                        "$1 LIKE $2",
                        List.of(randomTexts(random, "aaabé", 20), randomTexts(random, "aabé%%%_", 7))))
                .limit(12));
    }

    private static Domain randomTexts(Random random, String letters, int longest) {
        return Domain.of(
                "VARCHAR",
                Stream.generate(() -> random.ints(random.nextInt(longest), 0, letters.length())
                                .mapToObj(at -> letters.substring(at, at + 1))
                                .collect(Collectors.joining()))
                        .limit(16)
                        .collect(Collectors.joining("|")));
    }

    @Test
    void templatesAreFilledAsInDuckDb() throws SQLException {
        Domain integers = Domain.of("BIGINT", "0|7|-255|1234567|-9223372036854775808");
        Domain reals = Domain.of("DOUBLE", "0|0.5|2.5|-2.675|100|1234567.891|0.00001234|1e20|inf|nan");
        assertAgree(Stream.of(
                filling(
                        "format",
                        "{}|{:5}|{:<6d}|{:*^9}|{:08d}|{:+}|{: d}|{:,}|{:_}|{:x}|{:#X}|{:#o}|{:#010b}|{0}{{{0}}}|{1}|{:f}|{|}",
                        integers),
                filling(
                        "format",
                        "{}|{:.2f}|{:.0f}|{:10.3f}|{:+f}|{:,.2f}|{:,}|{:e}|{:.1E}|{:g}|{:.3g}|{:.3}|{:d}",
                        reals),
                filling("format", "{}|{:>4}|{:-^5}|{:.1}|{:4s}|{:d}", PARTS),
                filling("format", "{:08.1f}", Domain.of("DECIMAL(4,2)")),
                filling("format", "{}", Domain.of("DATE")),
                filling("format", "{}|{:d}", Domain.of("BOOLEAN")),
                filling(
                        "printf",
                        "%d%%|%5i|%-5d.|%05d|%+d|% d|%,d|%x|%X|%o|%u|%.3d|%lld|%1$d %1$d|%d %d|%f|%",
                        integers),
                filling("printf", "%f|%.2f|%8.0f|%-8.1f.|%+.2f|%,.2f|%e|%.0e|%g|%.10g|%G|%d", reals),
                filling("printf", "%s|%4s|%-4s.|%.1s|%05s|%d", PARTS)));
    }

    private static Call filling(String function, String templates, Domain values) {
        return Call.of(function, function + "($1, $2)", List.of(Domain.of("VARCHAR", templates), values));
    }
}
