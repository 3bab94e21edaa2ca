package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that there are to query, and those that jobs have written. */
@Tag("slow")
class FilesTest {
    private final Path folder;
    private final TestService service;

    FilesTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(Files.createDirectory(folder.resolve("mounted")).resolve("m.csv"), "n\n1\n");
        service = new TestService(folder, 2, "[mounts]\n\"wasb://a@b\" = \"../mounted\"\n");
    }

    @AfterEach
    void stop() {
        service.close();
    }

    private TestService.Answer at(String path, String options) {
        return service.get("/Files?path=" + TestService.encode(path) + options);
    }

    private List<String> pathsAt(String path, String options) {
        return at(path, options).json().path("entries").findValuesAsText("path");
    }

    @Test
    void aListingIsPagedAndShowsOnlyWhatAScriptCanReach() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.csv"), "private\n");
        Files.createSymbolicLink(service.root.resolve("link.csv"), outside);
        Files.createSymbolicLink(service.root.resolve("up"), folder);
        for (String name : List.of("a.csv", "B.csv", "c.csv")) {
            service.write(name, "n\n1\n");
        }
        assertThat(pathsAt("", "")).containsExactly("/", "catalog:/", "wasb://a@b/");
        assertThat(pathsAt("/", "")).containsExactly("/B.csv", "/a.csv", "/c.csv");
        assertThat(pathsAt("/", "&$skip=1&$top=1")).containsExactly("/a.csv");
        assertThat(pathsAt("/", "&name=b.")).containsExactly("/B.csv");
        assertThat(at("wasb://a@b/m.csv", "").json().at("/preview/rows")).hasToString("[[\"1\"]]");
        assertThat(at("/none", "").status()).isEqualTo(404);
        for (String path : List.of(
                "/link.csv",
                "/up/",
                "../outside.csv",
                "file://" + outside,
                "/tarn.toml",
                "/home/",
                "/.tarn/",
                "wasb://a@b/../")) {
            assertThat(at(path, "").error()).as(path).startsWith("403");
        }
    }

    @Test
    void theQueriesThatItOffersRunForFoldersArchivesTablesAndArrays() throws IOException {
        service.run(
                "language=sql",
                "COPY (SELECT 1 AS k, 2 AS n) TO 'set' (PARTITION_BY (k)); CREATE TABLE \"a]b\" AS SELECT 1 AS n");
        try (var zip = new ZipOutputStream(Files.newOutputStream(service.root.resolve("a.zip")))) {
            zip.putNextEntry(new ZipEntry("inner/x.csv"));
            zip.write("n\n1\n".getBytes(UTF_8));
        }
        service.write("nested.json", "{\"list\": [1, 2]}\n");
        assertThat(pathsAt("/a.zip/inner/", "")).containsExactly("/a.zip/inner/x.csv");
        for (String path : List.of(
                "/set/",
                "/nested.json",
                "/a.zip/",
                "/a.zip/inner/x.csv",
                pathsAt("catalog:/", "").get(0))) {
            JsonNode found = at(path, "").json();
            String sql = service.run("language=sql", found.path("sql").asText());
            String usql = service.run("", found.path("usql").asText());
            assertThat(service.get(sql + "/Result/Preview").json().path("rows"))
                    .as(path)
                    .hasSize(1);
            assertThat(service.get(usql + "/Preview").json().path("rows"))
                    .as(path)
                    .hasSize(1);
        }
    }

    @Test
    void aReplacedFileIsGivenAsItIsNowUnlessTheCallerWantsItAsWritten() {
        String first = service.run("language=sql", "COPY (SELECT 1 AS n) TO 'a.csv'");
        String link = linkTo(first + "/Output?asWritten=true");
        assertThat(service.send(service.request("GET", link, "")).text()).isEqualTo("n\n1\n");
        assertThat(service.send(service.request("GET", link, "")).status()).isEqualTo(401);
        String late = linkTo(first + "/Output?asWritten=true");

        service.run("language=sql", "COPY (SELECT 2 AS n) TO 'a.csv'");
        TestService.Answer now = service.get(first + "/Output");
        assertThat(now.text()).isEqualTo("n\n2\n");
        assertThat(now.response().headers().firstValue("Tarn-Replaced")).contains("true");
        assertThat(service.get(first + "/Output?asWritten=true").error()).startsWith("409");
        assertThat(service.get(first + "/Output?all=true").error()).startsWith("409");
        assertThat(service.get(late).error()).startsWith("404");
        assertThat(service.get(first + "/Preview").json().path("rows")).hasToString("[[\"1\"]]");
    }

    @Test
    void aZipKeepsItsEntriesInsideAndIsBrokenOffIfAFileChanges() throws IOException {
        String job = service.run("", """
                @rows = SELECT k, new string('x', 200000) AS text FROM (VALUES (".."), ("../a\\\\b"), ("z")) AS t(k);
                OUTPUT @rows TO "set/{k}/part.csv" USING Outputters.Csv();""");
        Path unpacked = folder.resolve("unpacked");
        try (var zip = new ZipInputStream(service.server
                .url()
                .resolve(linkTo(job + "/Output?all=true"))
                .toURL()
                .openStream())) {
            for (int entry = 0; entry < 3; entry++) {
                String name = zip.getNextEntry().getName();
                assertThat(name).doesNotContain("\\");
                assertThat(unpacked.resolve(name).normalize().getParent().getParent())
                        .isEqualTo(unpacked);
                assertThat(service.root.resolve("set/" + name)).hasBinaryContent(zip.readAllBytes());
            }
        }
        String link = linkTo(job + "/Output?all=true");
        service.write("set/z/part.csv", "another");
        assertThatThrownBy(() -> service.get(link)).hasCauseInstanceOf(IOException.class);
    }

    private String linkTo(String download) {
        return "/" + service.get(download + "&link=true").json().path("link").asText();
    }

    @Test
    void onlyThePagesOwnFilesAreOpen() {
        for (String path : List.of("/page/Page.class", "/page/../Jobs", "/page/ace/../../rest/openapi.json")) {
            var request = service.request("GET", "/", "").uri(URI.create(service.server.url() + path));
            assertThat(service.send(request).status()).as(path).isEqualTo(404);
        }
    }

    @Test
    void theFirstRowsAreThoseOfTheFileInEveryFormat() throws IOException {
        String sorted = service.run("language=sql&au=2", "COPY (FROM range(3000000) ORDER BY 1 DESC) TO 'big.csv'");
        try (var lines = Files.lines(service.root.resolve("big.csv"))) {
            assertThat(service.get(sorted + "/Preview")
                            .json()
                            .path("rows")
                            .valueStream()
                            .map(row -> row.get(0).asText()))
                    .containsExactlyElementsOf(lines.skip(1).limit(20).toList());
        }
        String nested = service.run("", """
                @rows = SELECT new SQL.ARRAY<int>{n, 2} AS list, (int?) null AS none, 1.50m AS amount FROM (VALUES (1)) AS t(n);
                OUTPUT @rows TO "a.parquet" USING Outputters.Parquet();
                OUTPUT @rows TO "a.json.gz" USING Outputters.Json();""");
        assertThat(service.get(nested + "/Details").json().path("previews").findValues("rows"))
                .hasSize(2)
                .allSatisfy(rows -> assertThat(rows).hasToString("[[\"[1, 2]\",null,\"1.50\"]]"));
    }
}
