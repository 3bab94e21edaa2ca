package dev.tarn.cluster.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** The page's modules and styles, and those of its editor, Ace, from the jar. */
public final class PageFiles {
    private static final Pattern OWN = Pattern.compile("[a-z-]+\\.(js|css)");
    private static final Pattern OF_ACE = Pattern.compile("ace/(css|src-min-noconflict)/[a-z0-9-]+\\.(js|css|png|svg)");
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "png", "image/png",
            "svg", "image/svg+xml");

    private PageFiles() {}

    /** Empty if the page has no such file. */
    public static Optional<InputStream> open(String path) throws IOException {
        if (OF_ACE.matcher(path).matches()) {
            return resource("/META-INF/resources/webjars/ace/" + aceVersion() + path.substring("ace".length()));
        }
        return OWN.matcher(path).matches() ? resource(path) : Optional.empty();
    }

    public static String mediaTypeOf(String path) {
        return MEDIA_TYPES.getOrDefault(FilenameUtils.getExtension(path), "application/octet-stream");
    }

    static String text(String name) {
        try (InputStream in = resource(name).orElseThrow()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String aceVersion() throws IOException {
        try (InputStream in =
                resource("/META-INF/maven/org.webjars/ace/pom.properties").orElseThrow()) {
            var properties = new Properties();
            properties.load(in);
            return properties.getProperty("version");
        }
    }

    private static Optional<InputStream> resource(String name) {
        return Optional.ofNullable(PageFiles.class.getResourceAsStream(name));
    }
}
