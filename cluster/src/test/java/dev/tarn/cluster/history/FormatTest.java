package dev.tarn.cluster.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code src/test/histories} has a history of each released format, which must never be made again. */
class FormatTest {
    private static final String FOR_EVER = "history_days = 10000000";

    private final Path folder;
    private final Path file;

    FormatTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        file = Files.createDirectories(folder.resolve("root/home/service")).resolve("jobs.db");
        Files.copy(Path.of("src/test/histories/format-1.db"), file);
    }

    private static String job(int number) {
        return "/Jobs/" + new UUID(0, number);
    }

    private void execute(String sql) {
        try (var database = new HistoryDatabase(file)) {
            database.execute(sql);
        }
    }

    @Test
    void formatOneIsReadAndItsQueuedJobRuns() throws IOException {
        try (var service = new TestService(folder, 1, FOR_EVER)) {
            assertThat(service.get(job(1)).json().path("result").asText()).isEqualTo("Succeeded");
            assertThat(service.get(job(1) + "/Report")
                            .json()
                            .at("/outputs/0/rows")
                            .asInt())
                    .isEqualTo(2);
            assertThat(service.get(job(1) + "/Report")
                            .json()
                            .at("/advice/cheapest/au")
                            .asInt())
                    .isEqualTo(1);
            assertThat(service.get("/Jobs").json().findValuesAsText("type")).containsExactly("USql", "USql", "USql");
            assertThat(service.get(job(1) + "/Plan").text()).contains("SV1_");
            assertThat(service.get(job(1) + "/Details").json().path("previews")).hasToString("{}");
            assertThat(service.get(job(1) + "/Profile").text()).contains(new UUID(0, 1).toString());
            assertThat(service.get(job(2))
                            .json()
                            .at("/errorMessage/0/lineNumber")
                            .asInt())
                    .isEqualTo(2);
            assertThat(service.awaitEnd(job(3)).path("priority").asInt()).isEqualTo(7);
            assertThat(service.root.resolve("queued.csv")).hasContent("\"given\"");
        }
    }

    @Test
    void formatTwoGetsRoomForDetails() throws IOException {
        execute("ALTER TABLE jobs ADD COLUMN type TEXT NOT NULL DEFAULT 'USql'");
        execute("PRAGMA user_version = 2");
        try (var service = new TestService(folder, 1, FOR_EVER)) {
            service.awaitEnd(job(3));
            assertThat(service.get(job(3) + "/Details").text()).contains("given");
        }
    }

    @Test
    void aJobWithNoDetailsKnowsAReplacedFileByItsTime() throws IOException {
        try (var service = new TestService(folder, 1, FOR_EVER)) {
            Instant ended =
                    Instant.parse(service.awaitEnd(job(3)).path("endTime").asText());
            execute("DELETE FROM details");
            assertThat(service.get(job(3) + "/Output?asWritten=true").text()).contains("given");
            Files.setLastModifiedTime(service.write("queued.csv", "other\n"), FileTime.from(ended.plusSeconds(1)));
            assertThat(service.get(job(3) + "/Output?asWritten=true").error()).startsWith("409");
            assertThat(service.get(job(3) + "/Preview").error()).startsWith("409");
            assertThat(service.get(job(3) + "/Output").text()).isEqualTo("other\n");
        }
    }

    @Test
    void jobsThatEndedLongAgoAreDropped() throws IOException {
        execute(
                "UPDATE jobs SET end_time = unixepoch('now', iif(sequence = 1, '-31 days', '-29 days')) * 1000 WHERE end_time > 0");
        try (var service = new TestService(folder, 0, "history_days = 30")) {
            assertThat(Stream.of(1, 2, 3).map(number -> service.get(job(number)).status()))
                    .containsExactly(404, 200, 200);
        }
        try (var database = new HistoryDatabase(file)) {
            assertThat(database.number("SELECT (SELECT count(*) FROM requests) + (SELECT count(*) FROM reports)"))
                    .isEqualTo(3);
        }
    }

    @Test
    void aNewerFormatIsLeftUntouched() throws IOException {
        execute("PRAGMA user_version = 99");
        byte[] before = Files.readAllBytes(file);
        assertThatThrownBy(() -> new TestService(folder, 1, "")).hasMessageContaining("format version 99");
        assertThat(file).hasBinaryContent(before);
    }
}
