package dev.tarn.cluster.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.TestService;
import dev.tarn.cluster.job.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobApiTest {
    private final TestService service;

    JobApiTest(@TempDir Path folder) throws IOException {
        service = new TestService(folder, 2, "");
    }

    @AfterEach
    void stop() {
        service.close();
    }

    private static String adla(String script) {
        ObjectNode body = Json.object().put("name", "daily").put("type", "USql");
        body.putObject("properties").put("type", "USql").put("script", script);
        return body.toString();
    }

    @Test
    void theSameIdAndBodyRunOnceHoweverManySendThem() {
        String job = "/Jobs/" + UUID.randomUUID();
        String body = adla(
                "OUTPUT (SELECT @@JobInfo.Id AS id FROM (VALUES (1)) AS t(n)) TO \"id.csv\" USING Outputters.Csv();");
        List<CompletableFuture<Integer>> answers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> service.call("PUT", job + "?api-version=2016-11-01", body)
                                .status(),
                        work -> new Thread(work).start()))
                .limit(8)
                .toList();
        assertThat(answers).map(CompletableFuture::join).containsOnly(200);
        JsonNode ended = service.awaitEnd(job);
        assertThat(ended.path("degreeOfParallelism").asInt()).isEqualTo(1);
        assertThat(ended.path("priority").asInt()).isEqualTo(1000);
        assertThat(ended.path("stateAuditRecords").findValuesAsText("newState"))
                .containsExactly("Queued", "Running", "Ended");
        assertThat(service.root.resolve("id.csv"))
                .content()
                .contains(ended.path("jobId").asText());

        assertThat(service.call("PUT", job, body).json()).isEqualTo(ended);
        assertThat(service.call("PUT", job, body.replace("daily", "weekly")).error())
                .startsWith("409 Conflict");
        assertThat(service.get("/metrics").text())
                .contains("\ntarn_jobs_ended_total{result=\"Succeeded\"} 1\n", "\ntarn_aus 2\n");
    }

    @Test
    void aBareScriptTakesParametersAsDataAndItsFilesCanBeSeen() throws IOException {
        service.write("in.csv", "1,a\n2,b\nthree,c\n");
        String job = service.run("param.text=" + TestService.encode("\"; DROP é"), """
                DECLARE EXTERNAL @text = "";
                @rows = EXTRACT n int, kind string FROM "in.csv" USING Extractors.Csv(rejects:"bad.csv");
                OUTPUT (SELECT n, @text AS text FROM @rows) TO "all é.csv" USING Outputters.Csv(outputHeader:true);
                OUTPUT @rows TO "kinds/{kind}.parquet" USING Outputters.Parquet();""");

        TestService.Answer download = service.get(job + "/Output");
        assertThat(download.text()).isEqualTo(Files.readString(service.root.resolve("all é.csv")));
        assertThat(download.response()
                        .headers()
                        .firstValue("Content-Disposition")
                        .orElseThrow())
                .endsWith("all%20%C3%A9.csv");
        assertThat(service.get(job + "/Preview").json().path("rows").toString())
                .isEqualTo("[[\"1\",\"\\\"; DROP é\"],[\"2\",\"\\\"; DROP é\"]]");
        JsonNode report = service.get(job + "/Report").json();
        assertThat(preview(job, report.at("/outputs/1/files/1")).at("/rows/0/0").asText())
                .isEqualTo("2");
        assertThat(preview(job, report.at("/rejects/0/path")).at("/rows/0/4").asText())
                .isEqualTo("three,c");
        assertThat(service.get(job + "/Plan").text()).contains("SV1_Extract");

        Files.delete(service.root.resolve("all é.csv"));
        assertThat(service.get(job + "/Output").error()).startsWith("404").contains("no such file");
    }

    private JsonNode preview(String job, JsonNode path) {
        return service.get(job + "/Preview?path=" + TestService.encode(path.asText()))
                .json();
    }

    @Test
    void anErrorHasItsPlaceAndABuildKeepsNothing() {
        String script = "// first\nOUTPUT @nothing TO \"o.csv\" USING Outputters.Csv();";
        JsonNode built = service.call("POST", "/BuildJob", adla(script)).json();
        assertThat(built.path("result").asText()).isEqualTo("Failed");
        assertThat(service.call("POST", "/BuildJob", adla(TestService.writing("o.csv")))
                        .json()
                        .path("plan")
                        .asText())
                .contains("o.csv");
        assertThat(service.get("/Jobs").json().path("value")).isEmpty();
        assertThat(service.root.resolve("o.csv")).doesNotExist();

        JsonNode error = service.awaitEnd(service.submit("", adla(script))).at("/errorMessage/0");
        assertThat(error).isEqualTo(built.at("/errorMessage/0"));
        assertThat(error.path("errorId").asText()).startsWith("E_CSC_USER_");
        assertThat(error.path("lineNumber").asInt()).isEqualTo(2);
        assertThat(script.substring(
                        error.path("startOffset").asInt(),
                        error.path("endOffset").asInt()))
                .isEqualTo("@nothing");
    }

    @Test
    void aWrongCallIsToldWhatIsWrong() {
        String job = "/Jobs/" + UUID.randomUUID();
        Map.of(
                        "{\"name\":",
                        "not JSON at line 1",
                        "{\"name\":\"x\"}",
                        "no script",
                        "",
                        "no script",
                        adla("x").replace("USql", "Hive"),
                        "type must be \"USql\"",
                        adla("x").replace("\"name\"", "\"priority\":0,\"name\""),
                        "priority must be a whole number above 0",
                        adla("x").replace("\"name\"", "\"degreeOfParallelism\":1.5,\"name\""),
                        "degreeOfParallelism must be",
                        adla("x").replace("\"name\"", "\"parameters\":[1],\"name\""),
                        "parameters must be an object")
                .forEach((body, message) -> assertThat(
                                service.call("PUT", job, body).error())
                        .startsWith("400 BadRequest")
                        .contains(message));
        assertThat(service.call("POST", "/Jobs?aus=2", "x").error()).contains("\"aus\" is not an option");
        assertThat(service.call("POST", "/Jobs?au=many", "x").error()).contains("au must be a number");
        assertThat(service.get("/Jobs/1").error()).contains("400", "UUID");
        assertThat(service.get(job).error()).startsWith("404 NotFound: There is no job");
        assertThat(service.call("POST", job + "/CancelJob", "").status()).isEqualTo(404);
        assertThat(service.get("/pipelines").error()).startsWith("404 NotFound");
        assertThat(service.call("DELETE", job, "").error()).startsWith("405 MethodNotAllowed");
    }

    private List<String> names(String query) {
        TestService.Answer answer = service.get("/Jobs?" + query);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.json().path("value").findValuesAsText("name");
    }

    private List<String> filtered(String filter) {
        return names("$filter=" + TestService.encode(filter));
    }

    @Test
    void listsAreFilteredOrderedAndPagedSteadily() {
        service.run("name=done", TestService.writing("a.csv"));
        service.resize(0);
        String time = service.get(service.submit("name=it%27s&priority=3", "x"))
                .json()
                .path("submitTime")
                .asText();
        service.submit("name=b%25&priority=2", "x");
        service.submit("name=c&priority=2", "x");

        assertThat(names("$orderby=priority,name+desc")).containsExactly("c", "b%", "it's", "done");
        assertThat(names("$orderby=submitTime&$skip=1&$top=2")).containsExactly("it's", "b%");
        assertThat(filtered("name eq 'it''s'")).containsExactly("it's");
        assertThat(filtered("contains(name,'%')")).containsExactly("b%");
        assertThat(filtered("name eq 'x'' or 1=1 --'")).isEmpty();
        assertThat(filtered("submitTime lt datetimeoffset'" + time + "'")).containsExactly("done");
        assertThat(filtered("(state eq 'Paused' or state eq 'Queued') and priority le 2 or result eq 'Succeeded'"))
                .containsExactly("c", "b%", "done");
        for (String wrong : List.of(
                "colour eq 'red'",
                "state eq 'Failed'",
                "name eq",
                "name eq 'x",
                "(name eq 'x'",
                "endTime gt soon",
                "(".repeat(500))) {
            assertThat(service.get("/Jobs?$filter=" + TestService.encode(wrong)).status())
                    .as(wrong)
                    .isEqualTo(400);
        }

        JsonNode first = service.get("/Jobs?$top=2&$count=true&$select=name&$filter=state+ne+%27Ended%27")
                .json();
        assertThat(first.path("value").toString()).isEqualTo("[{\"name\":\"c\"},{\"name\":\"b%\"}]");
        assertThat(first.path("count").asInt()).isEqualTo(3);
        service.submit("name=newer", "x");
        JsonNode second = service.get(first.path("nextLink").asText()).json();
        assertThat(second.findValuesAsText("name")).containsExactly("it's");
        assertThat(second.has("nextLink")).isFalse();
    }
}
