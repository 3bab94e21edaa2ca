package dev.tarn.engine.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Where Tarn keeps things for the user who runs it. */
public final class UserFolders {
    private static final Set<String> IN_RAM = Set.of("tmpfs", "ramfs");

    private UserFolders() {}

    /** State that must survive a restart. */
    public static Path home() {
        return variable("TARN_HOME")
                .orElseGet(() -> base("XDG_STATE_HOME", ".local/state").resolve("tarn"));
    }

    /** A folder on disk, since spilling to RAM would defeat the memory budget. */
    public static Path spill() {
        Path cache = base("XDG_CACHE_HOME", ".cache").resolve("tarn").resolve("spill");
        return livesInRam(cache) ? Path.of("/var/tmp") : cache;
    }

    private static boolean livesInRam(Path folder) {
        try {
            return IN_RAM.contains(
                    Files.getFileStore(Locations.nearestExisting(folder)).type());
        } catch (IOException e) {
            return false;
        }
    }

    private static Path base(String variable, String underHome) {
        return variable(variable).orElseGet(() -> own().resolve(underHome));
    }

    /** What {@code ~} stands for. */
    public static Path own() {
        return variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of)
                .map(Path::toAbsolutePath);
    }
}
