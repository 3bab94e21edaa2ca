package dev.tarn.cluster.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.job.Json;
import java.util.Base64;
import java.util.UUID;
import java.util.regex.Pattern;

/** The two documents. The policy of each lets only its own scripts and styles work, whatever a user's text may hold. */
public final class Page {
    private static final Pattern IMPORT = Pattern.compile("(?m)^(import .* from ')\\./([a-z-]+\\.js)';");

    private Page() {}

    /** The page that the service serves, which loads its modules from {@link PageFiles}. */
    public static String live() {
        return PageFiles.text("live.html").formatted(UUID.randomUUID());
    }

    /** The view of one job, with its modules and its data inside. */
    static String saved(JsonNode job) {
        ObjectNode importMap = Json.object();
        embed("saved.js", importMap.putObject("imports"));
        // Only a string of JSON can hold this character, and with it the end of the element.
        String data = job.toString().replace("<", "\\u003c");
        return PageFiles.text("saved.html").formatted(UUID.randomUUID(), PageFiles.text("page.css"), data, importMap);
    }

    /** Nothing is relative to a data URL, so the modules import each other by their bare names. */
    private static void embed(String module, ObjectNode imports) {
        if (!imports.has(module)) {
            String source = PageFiles.text(module);
            byte[] bare = IMPORT.matcher(source).replaceAll("$1$2';").getBytes(UTF_8);
            imports.put(
                    module, "data:text/javascript;base64," + Base64.getEncoder().encodeToString(bare));
            IMPORT.matcher(source).results().forEach(found -> embed(found.group(2), imports));
        }
    }
}
