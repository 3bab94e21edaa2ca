package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.parser.grammar.UsqlLexer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the TextMate grammar to the parser's. */
class EditorGrammarTest {
    private final JsonNode rules = new ObjectMapper()
            .readTree(new File("../editors/usql.tmLanguage.json"))
            .path("repository");

    EditorGrammarTest() throws IOException {}

    private static Stream<String> found(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    /** The names of types are one token, so the vocabulary does not spell them. */
    private static List<String> keywordsOfTheParser() throws IOException {
        String grammar = Files.readString(Path.of("../sql-parser/src/main/antlr4/dev/tarn/parser/grammar/Usql.g4"));
        return Stream.concat(
                        IntStream.rangeClosed(1, UsqlLexer.VOCABULARY.getMaxTokenType())
                                .mapToObj(UsqlLexer.VOCABULARY::getLiteralName)
                                .filter(Objects::nonNull),
                        found("\nTYPE_KEYWORD([^;]*);", grammar))
                .flatMap(literals -> found("'(\\w+)'", literals))
                .toList();
    }

    @Test
    void itsKeywordsAreTheParsersAndEachHasOneScope() throws IOException {
        assertThat(rules.path("keywords").findValuesAsText("match").stream()
                        .flatMap(match -> found("[:|](\\w+)", match)))
                .contains("SELECT", "int")
                .containsExactlyInAnyOrderElementsOf(keywordsOfTheParser());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1.5m", ".5", "1e-5f", "0xFFul", "7L", "2D", "x1", "1x", "1.", "0x", "e5"})
    void itsNumbersAreTheParsers(String text) {
        var token = new UsqlLexer(CharStreams.fromString(text)).nextToken();
        boolean isNumber = token.getText().equals(text)
                && List.of(UsqlLexer.INTEGER, UsqlLexer.REAL).contains(token.getType());
        assertThat(text.matches(rules.at("/numbers/patterns/0/match").asText())).isEqualTo(isNumber);
    }
}
