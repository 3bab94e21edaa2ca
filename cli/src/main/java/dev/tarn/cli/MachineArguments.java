package dev.tarn.cli;

import dev.tarn.engine.JobOptions;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.config.UserFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The arguments that say where this process finds things, and how much memory it has. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MachineArguments {
    static final int MOST_AUS = 10_000;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--root",
            paramLabel = "DIR",
            description =
                    "The folder that the script's paths lie under. Default: the current one, which SQL's paths may leave.")
    private @Nullable Path givenRoot;

    @Option(
            names = "--mount",
            paramLabel = "PREFIX=DIR",
            description = "Maps a URI prefix or a Windows drive to a folder or another URI. Repeatable.")
    private Map<String, String> mounts = new LinkedHashMap<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The settings to use instead of the root's tarn.toml.")
    private @Nullable Path config;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = MemorySize.class,
            description =
                    "The budget for the whole process, such as 1g; at least 512m. Default: half of the machine's.")
    private long memory = Long.MAX_VALUE;

    @Option(
            names = "--spill",
            paramLabel = "DIR",
            description = "Where spill and shuffle files go. Default: under your cache folder.")
    private @Nullable Path spill;

    /** The launcher has sized the heap from the budget. Without it, the budget still limits the pool. */
    long heapBytes() {
        return Math.min(memory, Runtime.getRuntime().maxMemory());
    }

    Optional<Path> config() {
        return Optional.ofNullable(config);
    }

    boolean hasRoot() {
        return givenRoot != null;
    }

    /** With an AU for each core, and no parameters. */
    JobOptions options() {
        Path root = givenRoot == null ? Path.of("") : givenRoot;
        if (!Files.isDirectory(root)) {
            throw new ParameterException(command.commandLine(), "--root " + root + " is not a folder.");
        }
        Path home = UserFolders.home();
        Settings settings = Settings.load(home, root, Optional.ofNullable(config));
        for (Map.Entry<String, String> mount : mounts.entrySet()) {
            settings = settings.withMount(mount.getKey(), mount.getValue(), Path.of(""));
        }
        return new JobOptions(
                root,
                hasRoot() ? settings : settings.withShellPaths(),
                Map.of(),
                Runtime.getRuntime().availableProcessors(),
                spill == null ? UserFolders.spill() : spill,
                home);
    }
}
