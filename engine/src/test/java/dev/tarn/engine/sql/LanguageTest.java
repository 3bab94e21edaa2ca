package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The statements under {@code src/test/sql}: those that must give DuckDB's answers, and those that must be refused. */
class LanguageTest {
    private static final String TABLES = """
            CREATE TEMP VIEW t AS FROM (VALUES (1, 1, 'ab'), (2, 1, 'Ab'), (3, 2, 'b'), (3, 5, '7'), (NULL, 2, NULL), (4, NULL, '')) v(i, j, s);
            CREATE TEMP VIEW u AS FROM (VALUES (1, 10), (1, 11), (2, 20), (5, 50), (NULL, 30)) v(i, k);
            """;

    @TempDir
    static Path folder;

    private static SqlOracle oracle;

    @BeforeAll
    static void open() throws IOException, SQLException {
        oracle = new SqlOracle(new Sandbox(folder), RunMode.ONE_AU).setUp(TABLES);
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    private static Stream<String> linesOf(String file) throws IOException {
        return Files.readAllLines(Path.of("../engine/src/test/sql", file)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("--"));
    }

    static Stream<String> queries() throws IOException {
        return linesOf("language.sql");
    }

    static Stream<String> mistakes() throws IOException {
        return linesOf("mistakes.sql");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aQueryGivesDuckDbsAnswer(String query) {
        SqlOracle.Answer expected = oracle.onDuckDb(query);
        assertThat(expected.failure()).as(query).isEmpty();
        for (RunMode mode : List.of(RunMode.ONE_AU, RunMode.ALWAYS_SPILLING)) {
            SqlOracle.Answer given = oracle.in(mode, mode == RunMode.ONE_AU).onTarn(query);
            assertThat(oracle.difference(given, expected, query.matches("(?s).*ORDER BY[^)]*")))
                    .withFailMessage("%s%nTarn in %s: %s%nDuckDB: %s", query, mode, given, expected)
                    .isEmpty();
        }
    }

    /** After the statement comes a comment with the text that is marked, a bar, and a part of the message. */
    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsNamedAndMarked(String line) {
        String[] parts = line.split(" -- | \\| ", -1);
        String message = oracle.in(RunMode.ONE_AU, true).onTarn(parts[0]).failure();
        assertThat(message).as(line).contains(parts[2]).doesNotContain("calcite", "Exception");
        List<String> lines = message.lines().toList();
        String marks = lines.get(2);
        assertThat(lines.get(1)
                        .concat(" ")
                        .substring(marks.indexOf('^'), marks.length())
                        .strip())
                .as(line)
                .isEqualTo(parts[1].strip());
    }
}
