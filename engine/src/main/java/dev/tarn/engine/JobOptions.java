package dev.tarn.engine;

import dev.tarn.engine.config.Settings;
import dev.tarn.engine.config.UserFolders;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Where a job finds things, and how many AUs it has.
 *
 * @param root the folder that a script's plain paths lie under
 * @param parameters the values for {@code DECLARE EXTERNAL}, by name without the {@code @}
 * @param au how many vertices run at once
 * @param spill the folder in which the job makes its scratch folder
 * @param home the folder for commit records
 */
public record JobOptions(Path root, Settings settings, Map<String, String> parameters, int au, Path spill, Path home) {
    public JobOptions {
        parameters = Map.copyOf(parameters);
        if (au < 1) {
            throw new IllegalArgumentException("a job needs at least one AU");
        }
    }

    /** What the command line would use with only {@code --root}. */
    public static JobOptions under(Path root) {
        Path home = UserFolders.home();
        return new JobOptions(
                root,
                Settings.load(home, root, Optional.empty()),
                Map.of(),
                Runtime.getRuntime().availableProcessors(),
                UserFolders.spill(),
                home);
    }

    public JobOptions withParameters(Map<String, String> values) {
        return new JobOptions(root, settings, values, au, spill, home);
    }

    public JobOptions withAu(int count) {
        return new JobOptions(root, settings, parameters, count, spill, home);
    }
}
