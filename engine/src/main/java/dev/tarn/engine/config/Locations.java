package dev.tarn.engine.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.executor.error.Excerpts;
import dev.tarn.executor.error.JobFailure;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a path in a script means, and refuses what the policy keeps from it. */
public final class Locations {
    private static final Pattern URI_START = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*://[^/]*");
    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");
    private static final String FILE_START = "file:///";

    private final Path root;
    private final Settings settings;
    private final Fence fence;

    public Locations(Path root, Settings settings) {
        this.root = root;
        this.settings = settings;
        fence = settings.policy().confined()
                ? Fence.around(root, mountedFolders(), settings.policy().hidden())
                : Fence.NONE;
    }

    private List<Path> mountedFolders() {
        return settings.mounts().values().stream()
                .filter(target -> !isUri(target) || isFileUri(target))
                .map(target -> isUri(target) ? fileOf(target, target) : Path.of(target))
                .toList();
    }

    public Settings settings() {
        return settings;
    }

    /** For the paths that a pattern leads to, which {@link #resolve} has not seen. */
    public Fence fence() {
        return fence;
    }

    static boolean isUri(String text) {
        return URI_START.matcher(text).lookingAt();
    }

    private static boolean isFileUri(String text) {
        return text.regionMatches(true, 0, FILE_START, 0, FILE_START.length());
    }

    /** The path itself, or the closest folder above it that exists. */
    public static Path nearestExisting(Path absolute) {
        Path path = absolute;
        while (!Files.exists(path) && path.getParent() != null) {
            path = path.getParent();
        }
        return path;
    }

    /** The path with its links followed, as far as it exists. */
    public static Path real(Path absolute) throws IOException {
        Path existing = nearestExisting(absolute);
        return existing.toRealPath().resolve(existing.relativize(absolute));
    }

    /** Throws a {@link JobFailure} if the path leads nowhere that the script can reach. */
    public Path resolve(String scriptPath) {
        String path = scriptPath.replace('\\', '/');
        if (!isUri(path)) {
            return fence.check(under(root, path, scriptPath));
        }
        // Each mount is used once, so that one may lead into itself.
        var unused = new HashMap<>(settings.mounts());
        for (Optional<String> mount = mountOf(path, unused); mount.isPresent(); mount = mountOf(path, unused)) {
            String target = requireNonNull(unused.remove(mount.get()));
            String rest = path.substring(mount.get().length());
            if (!isUri(target) || isFileUri(target)) {
                return fence.check(under(isUri(target) ? fileOf(target, target) : Path.of(target), rest, scriptPath));
            }
            if (List.of(decode(rest).split("[/\\\\]", -1)).contains("..")) {
                throw JobFailure.user(
                        "The path " + Excerpts.quote(scriptPath) + " has a '..' after the mount " + mount.get() + ".",
                        "Name the file without it.");
            }
            path = target + (target.endsWith("/") ? "" : "/") + rest.replaceFirst("^/", "");
        }
        String start =
                URI_START.matcher(path).results().findFirst().orElseThrow().group();
        if (settings.policy().confined()) {
            throw JobFailure.user(
                    "A submitted script reaches only the root and the mounts, and nothing is mounted at " + start + ".",
                    "Use a path under the root. The operator can add a mount under [mounts] in tarn.toml.");
        }
        if (isFileUri(path)) {
            return fileOf(path, scriptPath);
        }
        throw JobFailure.user(
                "Nothing is mounted at " + start + ".",
                "Tarn reads only local files so far. Map it to a folder with --mount " + start
                        + "=DIR, or under [mounts] in tarn.toml.");
    }

    private static Optional<String> mountOf(String path, Map<String, String> mounts) {
        return mounts.keySet().stream()
                .filter(prefix -> path.startsWith(prefix.endsWith("/") ? prefix : prefix + "/"))
                .max(Comparator.comparingInt(String::length));
    }

    /** A percent sign that two hexadecimal digits do not follow stands for itself. */
    public static String decode(String encoded) {
        return ESCAPES.matcher(encoded)
                .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
    }

    private Path fileOf(String uri, String scriptPath) {
        return under(Path.of("/"), uri.substring(FILE_START.length()), scriptPath);
    }

    private Path under(Path folder, String encoded, String scriptPath) {
        String relative = decode(encoded).replaceFirst("^/+", "");
        Path base = folder.toAbsolutePath().normalize();
        try {
            Path path = base.resolve(relative).normalize();
            if (!path.startsWith(base)) {
                throw JobFailure.user(
                        "The path " + Excerpts.quote(scriptPath) + " leads out of " + base + ".",
                        settings.policy().confined()
                                ? "A submitted script reaches only the root and the operator's mounts."
                                : "Choose another --root, or write an absolute path as file:///….");
            }
            return path;
        } catch (InvalidPathException e) {
            throw JobFailure.user(
                    Excerpts.quote(scriptPath) + " is not a path on this machine: " + e.getReason() + ".",
                    "Remove control characters from it. Other characters than ASCII need a UTF-8 locale.");
        }
    }
}
