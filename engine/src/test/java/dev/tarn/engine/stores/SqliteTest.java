package dev.tarn.engine.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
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
