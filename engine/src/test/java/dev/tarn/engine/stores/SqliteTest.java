package dev.tarn.engine.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest extends DatabaseContract {
    @Override
    String source() {
        return "url = 'jdbc:sqlite:shop.db'";
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + sandbox.folder().resolve("root/shop.db"));
    }

    @Test
    void aValueThatSqliteWouldChangeIsRefused() throws IOException {
        allowWrites();
        assertThat(failureOfSql("CREATE TABLE shop.t AS SELECT 'nan'::DOUBLE AS r"))
                .contains("NaN in 'r'");
        assertThat(failureOfSql("CREATE TABLE shop.t AS SELECT 1234567890.1234567890123 AS d"))
                .contains("digits in 'd'");
    }

    @Test
    void aNumericThatADoubleWouldRoundIsRefused() throws IOException, SQLException {
        execute(
                "CREATE TABLE amounts (id INTEGER, n NUMERIC)",
                "INSERT INTO amounts VALUES (1, 9007199254740992), (2, 0.1), (3, 0), (4, 9007199254740993)");
        assertThat(failureOfSql("FROM shop.amounts")).contains("9007199254740993", "would lose digits", "read_jdbc");
        assertThat(resultOfSql("SELECT count(n) FROM shop.amounts WHERE id < 4"))
                .endsWith("3");
        assertThat(resultOfSql(
                        "FROM read_jdbc('shop', query := 'SELECT CAST(n AS TEXT) AS n FROM amounts WHERE id = 4')"))
                .endsWith("9007199254740993");
    }

    @Test
    void aFilterFindsValuesThatAreStoredAsAnotherType() throws IOException, SQLException {
        execute(
                "CREATE TABLE mixed (s, n, r REAL)",
                "INSERT INTO mixed VALUES ('5', 5, 0), (5, '5', '-inf'), (x'35', 5, 0), ('6', '', 2)");
        String count = "(SELECT count(*) FROM shop.mixed WHERE %s)";
        assertThat(resultOfSql(Stream.of("s = '5'", "n = 5", "r < 1", "n IS NULL")
                        .map(count::formatted)
                        .collect(Collectors.joining(", ", "SELECT ", ""))))
                .endsWith("3|3|3|1");
    }

    @Test
    void noFileIsMade() throws IOException {
        Path copy = sandbox.folder().resolve("copy.db");
        assertThat(messagesOf("SELECT * FROM EXTERNAL shop EXECUTE \"VACUUM INTO '" + copy + "'\""))
                .contains("Cannot read shop");
        sandbox.write("tarn.toml", "sources.shop.url = 'jdbc:sqlite:../copy.db'");
        assertThat(messagesOf("SELECT * FROM EXTERNAL shop LOCATION \"t\""))
                .contains("Unable to open the database file");
        assertThat(copy).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:sqlserver://127.0.0.1:PORT;loginTimeout=1;password=dummy-password, TCP/IP connection",
        "jdbc:postgresql://127.0.0.1:PORT/shop?password=dummy-password, refused",
        "jdbc:unknown://me:dummy-password@127.0.0.1, no driver"
    })
    void theOtherDriversAreThereAndShowNoPassword(String url, String message) throws IOException {
        sandbox.write(
                "tarn.toml", "sources.shop.url = '" + url.replace("PORT", Integer.toString(Server.freePort())) + "'");
        assertThat(messagesOf("SELECT * FROM EXTERNAL shop LOCATION \"t\""))
                .contains(message)
                .doesNotContain(PASSWORD);
    }
}
