package dev.tarn.cluster.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.job.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Puts the page together. Its policy lets only its own script and style work, whatever a user's text may hold. */
public final class Page {
    private static final List<String> JOB_VIEW =
            List.of("dom.js", "units.js", "graph.js", "charts.js", "source.js", "files.js", "job.js");

    private Page() {}

    /** The page that the service serves. */
    public static String live() {
        return assemble(List.of("api.js", "list.js", "editor.js", "live.js"), "'self'", Json.object());
    }

    /** The view of one job, with its data inside. */
    static String saved(JsonNode job) {
        return assemble(List.of("saved.js"), "'none'", job);
    }

    private static String assemble(List<String> ownScripts, String connectSource, JsonNode data) {
        String style = resource("page.css");
        String script = Stream.concat(JOB_VIEW.stream(), ownScripts.stream())
                .map(Page::resource)
                .collect(Collectors.joining("\n"));
        String policy =
                "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; connect-src %s; style-src %s; script-src %s"
                        .formatted(connectSource, hashOf(style), hashOf(script));
        // Only a string of JSON can hold this character, and with it the end of the element.
        return resource("page.html").formatted(policy, style, data.toString().replace("<", "\\u003c"), script);
    }

    private static String hashOf(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
            // A browser hashes a script after it has made all line ends alike.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
