package dev.tarn.cluster.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the document true: it has exactly the routes, and real answers have only the fields and types that it gives. */
class OpenApiTest {
    private final TestService service;
    private final JsonNode document;

    OpenApiTest(@TempDir Path folder) throws IOException {
        service = new TestService(folder, 1, "");
        document = service.get("/openapi.json").json();
    }

    @AfterEach
    void stop() {
        service.close();
    }

    private List<String> documentedRoutes() {
        return document.path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }

    @Test
    void itListsExactlyTheRoutes() {
        assertThat(documentedRoutes()).containsExactlyInAnyOrderElementsOf(service.server.routes());
    }

    @Test
    void everyAnswerFitsItsSchema() throws IOException {
        service.write("in.csv", "1\nx\n");
        String script =
                "OUTPUT (EXTRACT n int FROM \"in.csv\" USING Extractors.Csv(rejects:\"bad.csv\")) TO \"o.csv\" USING Outputters.Csv();";
        String succeeded = service.run("maxCost=100", script);
        String sql = service.run("language=sql", "SELECT 1 AS n");
        String failed = service.submit("param.x=1", "OUTPUT;");
        String running = service.submit("", TestService.RUNAWAY);
        service.awaitVertex(running);
        String queued = service.submit("", script);

        Set<String> answered = new HashSet<>();
        for (String job : List.of(succeeded, sql, failed, queued, running)) {
            // Those that only read come first, since one of the others cancels the job.
            for (String route : documentedRoutes().stream().sorted().toList()) {
                String[] parts = route.split(" ", 2);
                TestService.Answer answer = service.call(
                        parts[0],
                        parts[1].equals("/Download")
                                ? "/"
                                        + service.get(succeeded + "/Output?link=true")
                                                .json()
                                                .path("link")
                                                .asText()
                                : parts[1].replace("/Jobs/{id}", job).replace("{file}", "live.js")
                                        + (job.equals(succeeded) ? "?maxCost=100" : ""),
                        script);
                JsonNode responses = document.path("paths")
                        .path(parts[1])
                        .path(parts[0].toLowerCase(Locale.ROOT))
                        .path("responses");
                JsonNode content = resolved(responses.path(answer.status() == 200 ? "200" : "default"))
                        .path("content");
                if (answer.status() == 200) {
                    answered.add(route);
                }
                String type = answer.response()
                        .headers()
                        .firstValue("Content-Type")
                        .orElse("")
                        .replaceFirst(";.*", "");
                assertThat(content.has(type))
                        .as("%s answers %s", route, type)
                        .isEqualTo(!answer.text().isEmpty() || !content.isMissingNode());
                if (type.equals("application/json")) {
                    assertFits(answer.json(), content.path(type).path("schema"), route);
                }
            }
        }
        assertThat(answered).containsExactlyInAnyOrderElementsOf(documentedRoutes());
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? document.at(node.path("$ref").asText().substring(1)) : node;
    }

    private void assertFits(JsonNode value, JsonNode declared, String place) {
        JsonNode schema = resolved(declared);
        if (value.isNull() && schema.path("nullable").asBoolean()) {
            return;
        }
        String type = value.isIntegralNumber()
                ? "integer"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        assertThat(schema.path("type").asText()).as(place).isIn(type, type.replace("integer", "number"));
        if (schema.has("enum")) {
            assertThat(schema.path("enum")).as(place).contains(value);
        }
        schema.path("required")
                .forEach(field -> assertThat(value.has(field.asText()))
                        .as("%s has %s", place, field)
                        .isTrue());
        if (value.isArray()) {
            value.forEach(item -> assertFits(item, schema.path("items"), place + "[]"));
        } else if (schema.has("properties")) {
            value.forEachEntry(
                    (field, item) -> assertFits(item, schema.path("properties").path(field), place + "." + field));
        } else if (schema.has("additionalProperties")) {
            value.forEach(item -> assertFits(item, schema.path("additionalProperties"), place + ".*"));
        }
    }
}
