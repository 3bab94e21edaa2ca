package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One job that joins a bucket, a web server and a database, and writes to the bucket and the database, for hosts with other machines. */
public final class StoresJob implements AutoCloseable {
    private static final int ROWS = 3000;

    private final GoogleFake bucket = new GoogleFake("b");
    private final WebSite site = new WebSite();
    private final Sandbox sandbox;

    /** The other machines must then read their settings from {@code tarn.toml} in the sandbox's root. */
    public StoresJob(Sandbox sandbox) throws IOException, SQLException {
        this.sandbox = sandbox;
        String sales = IntStream.range(0, ROWS)
                .mapToObj(row -> row % 2 + "," + row + "\n")
                .collect(Collectors.joining());
        bucket.put("in/2019.csv", (sales + "1,many\n").getBytes(UTF_8), Map.of());
        bucket.put("in/2020.csv.gz", Files.readAllBytes(sandbox.write("made.gz", sales)), Map.of());
        site.serve("/units.csv", WebSite.Manner.GIVES_NO_LENGTH, () -> "0,kg\n1,m\n".getBytes(UTF_8));
        Path database = sandbox.root().resolve("shop.db");
        try (var shop = DriverManager.getConnection("jdbc:sqlite:" + database);
                var statement = shop.createStatement()) {
            statement.execute("CREATE TABLE goods AS SELECT 0 AS id, 'flour' AS name UNION SELECT 1, 'rope'");
        }
        sandbox.write("tarn.toml", """
                stores."gs://b" = {endpoint = "http://127.0.0.1:%d", anonymous = true}
                sources.shop = {url = "jdbc:sqlite:shop.db", writable = true}
                """.formatted(bucket.port()));
    }

    public JobReport run(Engine engine, int au) throws IOException {
        return sandbox.run(engine, au, """
                @sales = EXTRACT good int, amount long FROM "gs://b/in/{*}.csv", "gs://b/in/{*}.gz"
                         USING Extractors.Csv(rejects:"gs://b/bad.csv");
                @units = EXTRACT good int, unit string FROM "%s/units.csv?sig=a" USING Extractors.Csv();
                @totals = SELECT name, unit, SUM(amount) AS total
                          FROM @sales AS s JOIN @units AS u ON s.good == u.good
                               JOIN (SELECT * FROM EXTERNAL shop LOCATION "goods") AS g ON s.good == g.id
                          GROUP BY name, unit;
                OUTPUT @totals TO "gs://b/totals.csv" ORDER BY name USING Outputters.Csv(quoting:false);
                OUTPUT @totals TO "shop" USING Outputters.Jdbc(table:"totals", create:true, overwrite:true);
                """.formatted(site.url()));
    }

    public void assertSucceedsOn(Engine engine, int au) throws IOException {
        JobReport report = run(engine, au);
        assertThat(report.result()).as(Sandbox.messages(report.diagnostics())).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(report.remote()).isTrue();
        // Twice the even numbers below 3,000, and twice the odd ones.
        assertThat(lines("totals.csv")).containsExactly("flour,kg,4497000", "rope,m,4500000");
        assertThat(lines("bad.csv")).hasSize(2).last().asString().contains("gs://b/in/2019.csv\",3001,");
        assertThat(bucket.uploads).isEmpty();
        List<Rows> loaded = new ArrayList<>();
        sandbox.query(
                engine,
                sandbox.options(au, sandbox.settings()),
                "SELECT total FROM shop.totals WHERE name = 'rope'",
                loaded);
        assertThat(loaded.get(0).lines()).containsExactly("4500000");
    }

    private List<String> lines(String key) {
        var content = bucket.objects.get(key).content();
        return new String(content.array(), 0, content.length(), UTF_8).lines().toList();
    }

    @Override
    public void close() {
        bucket.close();
        site.close();
    }
}
