package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that read only some fields of a Parquet file's structs, against DuckDB. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SubfieldsTest {
    private static final String FILES = """
            COPY (SELECT i AS id, i * 2 AS "event.size", CASE WHEN i % 7 > 0 THEN {
                    'size': nullif(i % 5, 1), 'kind': 'k' || i % 3, 'price': (i / 4)::DECIMAL(9, 2), 'day': DATE '2024-01-01' + i::INT,
                    'tags': CASE WHEN i % 4 > 0 THEN range(i % 3) END,
                    'user': CASE WHEN i % 6 > 0 THEN {'name': nullif('n' || i % 4, 'n2'), 'age': i % 50} END} END AS event
                FROM range(300) t(i)) TO 'ROOT/events-1.parquet';
            COPY (SELECT 1000 + i AS id, {'kind': 'late', 'user': {'age': i::INT}} AS event FROM range(5) t(i)) TO 'ROOT/events-2.parquet';
            COPY (SELECT 2000 + i AS id FROM range(3) t(i)) TO 'ROOT/events-3.parquet';
            """;

    private SqlOracle oracle;

    @BeforeAll
    void writeFiles(@TempDir Path folder) throws IOException, SQLException {
        var sandbox = new Sandbox(folder);
        DuckDb.run(sandbox, FILES);
        oracle = new SqlOracle(sandbox, RunMode.OVER_THE_WIRE).ignoringNames();
        oracle.setUp(
                "CREATE TEMP VIEW events AS FROM read_parquet('events-*.parquet', union_by_name = true, filename = true)");
    }

    @AfterAll
    void close() throws SQLException {
        oracle.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, event.kind, event.price, event.day, event.tags, event.user.name, event.user.age FROM events",
                "SELECT id, event.size, \"event.size\", right(filename, 9) FROM events WHERE event.user.age > 3",
                "SELECT id, event.user, event.user.age, event.user IS NULL FROM events",
                "SELECT id, event.kind, event IS NULL FROM events",
                "SELECT event.kind, sum(event.price), count(event.user.name) FROM events WHERE event.tags[1] = 0 GROUP BY ALL",
                "SELECT a.id, a.event.kind, b.event.user.name FROM events a FULL JOIN events b ON a.event.user.age = b.id AND b.event.size < 3",
                "SELECT id, event.day, event.size IN (SELECT event.user.age FROM events) FROM events a WHERE NOT EXISTS (FROM events b WHERE b.event.price = a.event.size)",
                "SELECT e.id, o.kind FROM events e JOIN (SELECT event.user.age, event.kind FROM events WHERE id > 290) o ON e.id = o.age"
            })
    void nullAndAbsentStructsGiveNullFields(String query) {
        oracle.in(RunMode.OVER_THE_WIRE, true).assertAgrees(query);
        oracle.in(RunMode.TINY_BATCHES_AND_SPLITS, true).assertAgrees(query);
    }

    @Test
    void aTablesStructsKeepTheirFieldsThroughChanges() {
        oracle.setUp("""
                CREATE TABLE kept AS SELECT id, event FROM events WHERE id < 20;
                ALTER TABLE kept RENAME event TO old;
                ALTER TABLE kept ADD COLUMN event STRUCT(kind BIGINT);
                UPDATE kept SET event = {'kind': old.user.age} WHERE old.kind = 'k1';
                DELETE FROM kept WHERE old.size = 2
                """);
        oracle.assertAgrees("SELECT id, event.kind, old.kind, old.user.name FROM kept");
        oracle.assertAgrees("FROM kept");
    }

    @Test
    void onlyTheFieldsThatAreUsedAreRead() {
        assertThat(oracle.onTarn("EXPLAIN SELECT upper(event.kind), sum(event.user.age) FROM events GROUP BY 1")
                        .toString())
                .containsPattern("extract +event.kind, event.user.age from");
    }
}
