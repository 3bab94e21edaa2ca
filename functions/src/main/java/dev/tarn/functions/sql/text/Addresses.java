package dev.tarn.functions.sql.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.function.SqlFunction;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Takes paths and URLs apart. A URL that is not well formed gives null. */
public final class Addresses {
    private Addresses() {}

    @SqlFunction(value = "VARCHAR parse_filename(VARCHAR path)", total = true)
    public static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    @SqlFunction(
            value = "VARCHAR parse_filename(VARCHAR path, BOOLEAN trim_extension)",
            total = true,
            doc = "What follows the last slash or backslash, with or without its extension.")
    public static String fileName(String path, @Nullable Boolean trimsExtension) {
        return trimsExtension != null && trimsExtension
                ? StringUtils.substringBeforeLast(fileName(path), ".")
                : fileName(path);
    }

    @SqlFunction(
            value = "VARCHAR url_extract_protocol(VARCHAR url)",
            total = true,
            doc = "That part of the URL, or '' if it has none.")
    public static @Nullable String protocol(String url) {
        return part(url, URI::getScheme);
    }

    @SqlFunction(
            value = "VARCHAR url_extract_host(VARCHAR url)",
            total = true,
            doc = "That part of the URL, or '' if it has none.")
    public static @Nullable String host(String url) {
        return part(url, URI::getHost);
    }

    @SqlFunction(
            value = "VARCHAR url_extract_path(VARCHAR url)",
            total = true,
            doc = "That part of the URL, or '' if it has none.")
    public static @Nullable String path(String url) {
        return part(url, URI::getPath);
    }

    @SqlFunction(
            value = "VARCHAR url_extract_query(VARCHAR url)",
            total = true,
            doc = "That part of the URL, or '' if it has none.")
    public static @Nullable String query(String url) {
        return part(url, URI::getQuery);
    }

    @SqlFunction(
            value = "VARCHAR url_extract_fragment(VARCHAR url)",
            total = true,
            doc = "That part of the URL, or '' if it has none.")
    public static @Nullable String fragment(String url) {
        return part(url, URI::getFragment);
    }

    @SqlFunction(value = "BIGINT url_extract_port(VARCHAR url)", total = true, doc = "The URL's port, or null.")
    public static @Nullable Long port(String url) {
        return parse(url)
                .map(uri -> (long) uri.getPort())
                .filter(port -> port >= 0)
                .orElse(null);
    }

    @SqlFunction(
            value = "VARCHAR url_extract_parameter(VARCHAR url, VARCHAR name)",
            total = true,
            doc = "The decoded value of the first parameter of that name in the URL's query, or null.")
    public static @Nullable String parameter(String url, String name) {
        return parse(url).map(URI::getRawQuery).stream()
                .flatMap(query -> Stream.of(query.split("&", -1)))
                .filter(pair -> StringUtils.substringBefore(pair, '=').equals(name))
                .findFirst()
                .map(pair -> URLDecoder.decode(StringUtils.substringAfter(pair, '='), UTF_8))
                .orElse(null);
    }

    private static @Nullable String part(String url, Function<URI, @Nullable String> part) {
        return parse(url)
                .map(uri -> Objects.requireNonNullElse(part.apply(uri), ""))
                .orElse(null);
    }

    private static Optional<URI> parse(String url) {
        try {
            return Optional.of(new URI(url));
        } catch (URISyntaxException malformed) {
            return Optional.empty();
        }
    }
}
