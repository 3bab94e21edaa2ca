package dev.tarn.engine.config;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreSettings;
import dev.tarn.planner.job.Policy;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what a path in a script means, and refuses what the policy keeps from it. */
public final class Locations {
    private static final Pattern URI_START = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*://[^/?#]*");
    private static final Pattern PASSWORD = Pattern.compile("(?i)://.*:.*@|^https?://.*@");
    private static final Pattern SIGNATURE = Pattern.compile("(?i)\\?(.*&)?(sig|x-(amz|goog)-signature)=");
    private static final Pattern STEP_UP = Pattern.compile("(^|[/\\\\])\\.\\.($|[/\\\\?#;])");
    /** A drive, or a server and its share. */
    private static final Pattern WINDOWS_START =
            Pattern.compile("[a-zA-Z]:(?=[/\\\\]|$)|\\\\{2}[^/\\\\]+([/\\\\][^/\\\\]+)?");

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
                .filter(Locations::isLocal)
                .map(Locations::folderOf)
                .toList();
    }

    private static boolean isLocal(String mountTarget) {
        return !isUri(mountTarget) || isFileUri(mountTarget);
    }

    private static Path folderOf(String mountTarget) {
        return Path.of(
                isUri(mountTarget) ? Location.decode(mountTarget.substring(FILE_START.length() - 1)) : mountTarget);
    }

    public Settings settings() {
        return settings;
    }

    /** For the paths that a pattern leads to, which {@link #resolve} has not seen. */
    public Fence fence() {
        return fence;
    }

    /** Whether the folder is the root or lies above it, wherever the links in either path lead. */
    public boolean holdsRoot(Path folder) throws IOException {
        return real(root).startsWith(real(folder));
    }

    static boolean isUri(String text) {
        return URI_START.matcher(text).lookingAt();
    }

    static boolean isWindowsPath(String text) {
        return WINDOWS_START.matcher(text).lookingAt();
    }

    private static boolean isFileUri(String text) {
        return text.regionMatches(true, 0, FILE_START, 0, FILE_START.length());
    }

    /** The path itself, or the closest folder above it that exists. */
    public static Path nearestExisting(Path absolute) throws IOException {
        Path path = absolute;
        while (!Disk.exists(path) && path.getParent() != null) {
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
    public Location resolve(String scriptPath) {
        String path = scriptPath.replace('\\', '/');
        String shown = Location.Remote.withoutQuery(scriptPath);
        if (isWindowsPath(scriptPath)) {
            checkMounted(scriptPath, path);
        } else if (!isUri(path)) {
            return under(root, path, shown);
        }
        if (!Location.Remote.isWeb(path) && SIGNATURE.matcher(path).find()) {
            throw credentialsInPath();
        }
        // Each mount is used once, so that one may lead into itself.
        var unused = new HashMap<>(settings.mounts());
        for (Optional<String> mount = mountOf(path, unused); mount.isPresent(); mount = mountOf(path, unused)) {
            String target = requireNonNull(unused.remove(mount.get()));
            String rest = Location.Remote.isWeb(target)
                    ? path.substring(mount.get().length())
                    : Location.Remote.withoutQuery(path).substring(mount.get().length());
            if (isLocal(target)) {
                return under(folderOf(target), rest, shown);
            }
            checkStaysBelow(mount.get(), rest, shown);
            path = target + (target.endsWith("/") ? "" : "/") + rest.replaceFirst("^/", "");
        }
        if (unused.size() == settings.mounts().size()) {
            checkAllowedUnmounted(path);
        }
        return isFileUri(path) ? under(Path.of("/"), path.substring(FILE_START.length()), shown) : remote(path, shown);
    }

    /** See {@link dev.tarn.planner.files.Storage#spell}. */
    public String spell(String sqlPath) {
        if (Location.Remote.isWeb(sqlPath)) {
            return sqlPath;
        }
        boolean isPlain = !isUri(sqlPath) && (!isWindowsPath(sqlPath) || File.separatorChar == '\\');
        return (isPlain && settings.hasShellPaths() ? asInShell(sqlPath) : sqlPath)
                .replace("%", "%25")
                .replace("{", "%7B")
                .replace("}", "%7D");
    }

    /** A path that stays under the root is left relative, so that a stored one moves with the root. */
    private String asInShell(String sqlPath) {
        try {
            Path given = sqlPath.equals("~") || sqlPath.startsWith("~/")
                    ? Path.of(UserFolders.own().toString(), sqlPath.substring(1))
                    : Path.of(sqlPath);
            if (!given.isAbsolute() && !STEP_UP.matcher(sqlPath).find()) {
                return sqlPath;
            }
            Path path = root.toAbsolutePath().resolve(given).getRoot();
            for (Path step : root.toAbsolutePath().resolve(given)) {
                // After a link, a step up starts from where that leads.
                path = (step.toString().equals("..") ? real(requireNonNull(path)) : requireNonNull(path))
                        .resolve(step)
                        .normalize();
            }
            return FILE_START + String.valueOf(path).replace('\\', '/').replaceFirst("^/", "");
        } catch (InvalidPathException e) {
            // Resolving it meets this again, and explains it.
            return sqlPath;
        } catch (IOException e) {
            throw JobFailure.io("follow the links in " + sqlPath, e, "Check its folders.");
        }
    }

    /** Taken as a relative path, it would make a folder named {@code D:} under the root. */
    private void checkMounted(String windowsPath, String withSlashes) {
        if (mountOf(withSlashes, settings.mounts()).isEmpty()) {
            String start = WINDOWS_START
                    .matcher(windowsPath)
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            throw JobFailure.user(
                    windowsPath + " is a Windows path, and nothing is mounted at " + start + ".",
                    "Map it to a folder with --mount '" + start
                            + "=DIR' or under [mounts] in tarn.toml, or use a path under the root.");
        }
    }

    /** Throws a {@link JobFailure} unless some path of a script leads there now. */
    public void checkReaches(Location location) {
        fence.check(location);
        if (!reaches(location)) {
            throw JobFailure.user(
                    location + " is under none of the mounts.",
                    "The operator can add one under [mounts] in tarn.toml.");
        }
    }

    /** False if the job is confined, and the location lies outside its root and its mounts. */
    public boolean reaches(Location location) {
        if (location instanceof Location.Remote remote) {
            return !settings.policy().confined()
                    || settings.mounts().values().stream()
                            .anyMatch(target -> !isLocal(target) && holds(target, remote));
        }
        return fence.encloses(((Location.Local) location).path());
    }

    private static boolean holds(String mountTarget, Location.Remote location) {
        String folder = storeOf(mountTarget)
                + Location.decode(mountTarget.substring(startOf(mountTarget).length()));
        return location.text().startsWith(folder.endsWith("/") ? folder : folder + "/");
    }

    private void checkAllowedUnmounted(String uri) {
        if (Location.Remote.isWeb(uri)) {
            settings.policy().require(Policy.Feature.HTTP);
        } else if (settings.policy().confined()) {
            throw JobFailure.user(
                    "A submitted script reaches only the root and the mounts, and nothing is mounted at " + storeOf(uri)
                            + ".",
                    "Use a path under the root. The operator can add a mount under [mounts] in tarn.toml.");
        }
    }

    /** A server or a library on the way may act on such a step, although a store would not. */
    private static void checkStaysBelow(String start, String rest, String shown) {
        if (STEP_UP.matcher(Location.decode(rest)).find()) {
            throw JobFailure.user(
                    "The path " + Excerpts.quote(shown) + " has a '..' after " + start + ".",
                    "Name the file without it.");
        }
    }

    private static Location remote(String uri, String shown) {
        String store = storeOf(uri);
        String rest = uri.substring(startOf(uri).length()).replaceFirst("^/+", "");
        if (store.startsWith("adl://")) {
            throw JobFailure.user(
                    "Nothing is mounted at " + store
                            + ". Azure Data Lake Storage Gen1 is retired, so adl:// works only through a mount.",
                    "Map it to where the data is now, with --mount " + store
                            + "=abfss://container@account or =DIR, or under [mounts] in tarn.toml.");
        }
        if (!StoreSettings.serves(store)) {
            throw JobFailure.user(
                    "Nothing is mounted at " + store + ", and Tarn knows no such store.",
                    "Use s3://, gs://, wasbs://, abfss://, https:// or file:///, or map it with --mount " + store
                            + "=DIR.");
        }
        if (Location.Remote.isWeb(store)) {
            return new Location.Remote(store, rest.replaceFirst("(?s)#.*", ""));
        }
        checkStaysBelow(store, rest, shown);
        return new Location.Remote(store, Location.decode(rest));
    }

    private static String startOf(String uri) {
        return URI_START.matcher(uri).results().findFirst().orElseThrow().group();
    }

    /** The scheme and the authority, in one spelling. */
    static String storeOf(String uri) {
        String start = startOf(uri);
        if (PASSWORD.matcher(start).find()) {
            throw credentialsInPath();
        }
        int end = Location.Remote.isWeb(start) ? start.length() : start.indexOf(':');
        return (start.substring(0, end).toLowerCase(Locale.ROOT) + start.substring(end))
                .replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2");
    }

    private static JobFailure credentialsInPath() {
        return JobFailure.user(
                "A path may not hold credentials.", "Put them in the environment, as docs/storage.md says.");
    }

    private static Optional<String> mountOf(String path, Map<String, String> mounts) {
        return mounts.keySet().stream()
                .filter(prefix -> {
                    String folder = prefix.endsWith("/") ? prefix : prefix + "/";
                    // Windows ignores letter case.
                    return path.regionMatches(!isUri(prefix), 0, folder, 0, folder.length());
                })
                .max(Comparator.comparingInt(String::length));
    }

    private Location under(Path folder, String encoded, String scriptPath) {
        String relative = Location.decode(encoded).replaceFirst("^/+", "");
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
            return fence.check(new Location.Local(path));
        } catch (InvalidPathException e) {
            throw JobFailure.user(
                    Excerpts.quote(scriptPath) + " is not a path on this machine: " + e.getReason() + ".",
                    "Remove control characters from it. Other characters than ASCII need a UTF-8 locale.");
        }
    }
}
