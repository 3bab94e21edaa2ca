package dev.tarn.cluster.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlJobsTest {
    private final Path folder;
    private TestService service;

    SqlJobsTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        service = new TestService(folder, 1, "history_jobs = 2");
        service.write("in.csv", "n,name\n1,ash\n2,\n");
    }

    @AfterEach
    void stop() {
        service.close();
    }

    @Test
    void eachQuerysRowsAreKeptUntilTheJobIsDropped() throws IOException {
        String job = service.run(
                "language=sql&param.least=2",
                "FROM 'in.csv' WHERE n >= $least; COPY (FROM '/in.csv') TO 'out.csv'; SELECT 'é' AS e");
        assertThat(service.root.resolve("out.csv")).exists();
        service.close();
        service = new TestService(folder, 1, "history_jobs = 2");

        assertThat(service.get(job + "/Result").text()).isEqualTo("n,name\n2,\n");
        assertThat(service.get(job + "/Result/Preview").json().path("rows")).hasToString("[[\"2\",null]]");
        assertThat(service.get(job + "/Result/Preview?query=2").json().path("rows"))
                .hasToString("[[\"é\"]]");
        assertThat(service.get(job + "/Result?query=3").status()).isEqualTo(404);
        assertThat(service.get(job + "/Result?query=../1").status()).isEqualTo(400);
        assertThat(service.get(job + "/Report")
                        .json()
                        .at("/results/0/columns/0/type")
                        .asText())
                .isEqualTo("BIGINT");
        assertThat(service.get("/Jobs").json().at("/value/0/type").asText()).isEqualTo("Sql");

        service.run("", TestService.writing("a.csv"));
        service.run("", TestService.writing("b.csv"));
        assertThat(service.get(job + "/Result").status()).isEqualTo(404);
        assertThat(service.home.resolve("service/results")).isEmptyDirectory();
    }

    @Test
    void theOldestRowsMakeRoomAlsoAfterARestart() throws IOException {
        String oldest = service.run("language=sql", "SELECT repeat('x', 700000)");
        service.close();
        service = new TestService(folder, 1, "results_megabytes = 1");
        String small = service.run("language=sql", "SELECT 1");
        assertThat(service.get(oldest + "/Result").status()).isEqualTo(200);

        service.run("language=sql", "SELECT repeat('x', 700000)");
        assertThat(service.get(oldest + "/Result").error()).startsWith("404").contains("to make room");
        assertThat(service.get(small + "/Result").status()).isEqualTo(200);

        String large = service.run("language=sql", "SELECT repeat('x', 2000000)");
        service.run("", TestService.writing("a.csv"));
        assertThat(service.get(small + "/Result").status()).isEqualTo(404);
        assertThat(service.get(large + "/Result").status()).isEqualTo(200);
    }

    @Test
    void jsonNamesTheLanguageAndTheFormat() {
        String job = service.run("", """
                {"type": "Sql", "resultFormat": "json", "properties": {"script": "SELECT [1, 2] AS l"}}""");
        assertThat(service.get(job + "/Result").text()).isEqualTo("{\"l\":[1,2]}\n");
        assertThat(service.get(job + "/Result/Preview").error()).contains("Download them");
        assertThat(service.call("POST", "/BuildJob?language=sql", "FROM 'in.csv'")
                        .json()
                        .path("plan")
                        .asText())
                .contains("in.csv");
    }

    @Test
    void aRequestThatIsUnclearIsRefused() {
        assertThat(service.call("POST", "/Jobs?language=hive", "SELECT 1").error())
                .startsWith("400")
                .contains("\"Sql\"");
        assertThat(service.call("POST", "/Jobs?language=sql&format=table", "SELECT 1")
                        .error())
                .startsWith("400")
                .contains("\"csv\"");
        assertThat(service.call("POST", "/Jobs", """
                {"type": "Sql", "properties": {"type": "USql", "script": "SELECT 1"}}""").error()).contains("different languages");
    }

    @Test
    void aJobThatFailsKeepsNoRows() {
        String job = service.submit("language=sql", "SELECT 1; SELECT name::INTEGER FROM 'in.csv'");
        assertThat(service.awaitEnd(job).path("result").asText()).isEqualTo("Failed");
        assertThat(service.get(job + "/Result").status()).isEqualTo(404);
        assertThat(service.home.resolve("service/results")).doesNotExist();
    }

    @Test
    void aScriptStaysUnderTheRootAndAwayFromOtherJobsRows() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.csv"), "n\n1\n");
        Files.createSymbolicLink(service.root.resolve("link.csv"), outside);
        String earlier = service.run("language=sql", "SELECT 1 AS n").replace("/Jobs/", "");
        for (String script : List.of(
                "FROM '" + outside + "'",
                "FROM '../outside.csv'",
                "FROM 'file://" + outside + "'",
                "FROM read_csv('link.csv')",
                "FROM read_csv('tarn.toml')",
                "FROM 'home/service/results/" + earlier + "/query-1.csv'",
                "FROM '-'",
                "COPY (SELECT 1) TO '../escaped.csv'",
                "COPY (SELECT 1) TO '-'")) {
            assertThat(service.call("POST", "/BuildJob?language=sql", script)
                            .json()
                            .path("result")
                            .asText())
                    .as(script)
                    .isEqualTo("Failed");
        }
    }
}
