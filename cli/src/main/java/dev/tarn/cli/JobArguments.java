package dev.tarn.cli;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.ScriptFiles;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.config.UserFolders;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that every command with a script takes. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobArguments {
    private static final int MOST_AUS = 10_000;
    private static final String STANDARD_INPUT = "<stdin>";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(paramLabel = "SCRIPT", description = "A U-SQL file, or - for standard input.")
    private String script;

    @Option(
            names = "--root",
            paramLabel = "DIR",
            description = "The folder that the script's paths lie under. Default: the current one.")
    private Path root = Path.of("");

    @Option(
            names = "--mount",
            paramLabel = "PREFIX=DIR",
            description = "Maps a URI prefix to a folder or another URI. Repeatable.")
    private Map<String, String> mounts = new LinkedHashMap<>();

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Sets DECLARE EXTERNAL @NAME. Repeatable.")
    private List<String> parameters = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The settings to use instead of the root's tarn.toml.")
    private @Nullable Path config;

    @Option(
            names = "--au",
            paramLabel = "N",
            description = "How many vertices run at once. Default: the cores available.")
    private int au = Runtime.getRuntime().availableProcessors();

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

    int au() {
        return au;
    }

    PrintWriter out() {
        return command.commandLine().getOut();
    }

    PrintWriter err() {
        return command.commandLine().getErr();
    }

    Job newJob() {
        if (au < 1 || au > MOST_AUS) {
            throw new ParameterException(command.commandLine(), "--au must be from 1 to " + MOST_AUS + ".");
        }
        if (!Files.isDirectory(root)) {
            throw new ParameterException(command.commandLine(), "--root " + root + " is not a folder.");
        }

        Path home = UserFolders.home();
        Settings settings = Settings.load(home, root, Optional.ofNullable(config));
        for (Map.Entry<String, String> mount : mounts.entrySet()) {
            settings = settings.withMount(mount.getKey(), mount.getValue(), Path.of(""));
        }
        var options = new JobOptions(
                root, settings, parametersByName(), au, spill == null ? UserFolders.spill() : spill, home);
        // The launcher has sized the heap from the budget. Without it, the budget still limits the pool.
        var engine = new Engine(Math.min(memory, Runtime.getRuntime().maxMemory()));
        return script.equals("-")
                ? engine.newJob(STANDARD_INPUT, ScriptFiles.read(STANDARD_INPUT, System.in), options)
                : engine.newJob(Path.of(script), options);
    }

    /** Not a map option, since picocli would read the quotes in a value. */
    private Map<String, String> parametersByName() {
        Map<String, String> byName = new HashMap<>();
        for (String parameter : parameters) {
            String[] parts = parameter.split("=", 2);
            if (parts.length < 2) {
                throw new ParameterException(command.commandLine(), "--param " + parameter + " must be NAME=VALUE.");
            }
            byName.put(parts[0].replaceFirst("^@", ""), parts[1]);
        }
        return byName;
    }
}
