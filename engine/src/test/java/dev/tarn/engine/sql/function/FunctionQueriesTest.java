package dev.tarn.engine.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a call of one function on plain arguments cannot show: syntax, lambdas, labels, other engines' names, and errors. */
public class FunctionQueriesTest {
    @TempDir
    static Path folder;

    private static SqlOracle oracle;

    @BeforeAll
    static void open() throws IOException, SQLException {
        oracle = new SqlOracle(new Sandbox(folder), RunMode.ONE_AU)
                .ignoringNames()
                .setUp("""
                CREATE TEMP VIEW t AS FROM (VALUES (1, 1, 'ab'), (2, 1, 'Ab'), (3, 5, 'a%'), (NULL, 2, NULL), (4, NULL, '')) v(i, j, s);
                CREATE TEMP VIEW u AS FROM (VALUES (1, 10), (5, 50)) v(i, k);
                """);
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    static Stream<String> statements() throws IOException {
        return Files.readAllLines(Path.of("../engine/src/test/sql/functions.sql")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("--"));
    }

    @ParameterizedTest
    @MethodSource("statements")
    void aStatementGivesItsAnswerOrItsError(String line) {
        String[] parts = line.split(" => | !! ", -1);
        SqlOracle.Answer given = oracle.onTarn(parts[0]);
        if (line.contains(" !! ")) {
            assertThat(given.failure()).as(line).contains(parts[1]);
        } else {
            SqlOracle.Answer expected = oracle.onDuckDb(parts[parts.length - 1]);
            assertThat(expected.failure()).as(line).isEmpty();
            assertThat(oracle.difference(given, expected, false))
                    .withFailMessage("%s%nTarn: %s%nDuckDB: %s", line, given, expected)
                    .isEmpty();
        }
    }
}
