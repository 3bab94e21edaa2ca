package dev.tarn.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a file is: on this machine, or in a store. Its {@code toString} is for people, and leaves out a URL's query. */
public sealed interface Location {
    Pattern URI = Pattern.compile("([a-z][a-z0-9+.-]*://[^/]*)/(.*)", Pattern.DOTALL);

    Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

    /** Undoes a path's percent-encoding. A percent sign that two hexadecimal digits do not follow stands for itself. */
    static String decode(String encoded) {
        return ESCAPES.matcher(encoded)
                .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
    }

    /** The reverse of {@link #text}. */
    static Location parse(String text) {
        Matcher uri = URI.matcher(text);
        return uri.matches() ? new Remote(uri.group(1), uri.group(2)) : new Local(Path.of(text));
    }

    /** As a plan holds it. */
    String text();

    /** Its last step. */
    String name();

    Location resolve(String relativePath);

    /** For a message: what the script calls it, and where that is if it differs. */
    default String withName(String scriptName) {
        return scriptName.equals(toString()) ? scriptName : scriptName + " (" + this + ")";
    }

    record Local(Path path) implements Location {
        @Override
        public String text() {
            return path.toString();
        }

        @Override
        public String name() {
            return String.valueOf(path.getFileName());
        }

        @Override
        public Local resolve(String relativePath) {
            return new Local(path.resolve(relativePath));
        }

        @Override
        public String toString() {
            return text();
        }
    }

    /**
     * An object, or a prefix of objects.
     *
     * @param store a scheme and an authority, such as {@code s3://bucket}
     * @param key the object's exact name; for a web server, the path and query as they are sent
     */
    record Remote(String store, String key) implements Location {
        private static final Pattern WEB = Pattern.compile("(?i)https?://");

        public static boolean isWeb(String uri) {
            return WEB.matcher(uri).lookingAt();
        }

        /** A signed URL keeps its secret in the query. */
        public static String withoutQuery(String uri) {
            return isWeb(uri) ? uri.replaceFirst("(?s)[?#].*", "") : uri;
        }

        public boolean isOnWeb() {
            return isWeb(store);
        }

        /** What the keys of the objects below it start with. */
        public String prefix() {
            return key.isEmpty() || key.endsWith("/") ? key : key + "/";
        }

        @Override
        public String text() {
            return store + "/" + key;
        }

        @Override
        public String name() {
            String shown = toString().replaceFirst("/$", "");
            return shown.substring(shown.lastIndexOf('/') + 1);
        }

        @Override
        public Remote resolve(String relativePath) {
            return new Remote(store, prefix() + relativePath);
        }

        @Override
        public String toString() {
            return withoutQuery(text());
        }
    }
}
