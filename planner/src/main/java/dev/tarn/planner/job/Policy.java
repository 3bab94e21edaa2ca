package dev.tarn.planner.job;

import dev.tarn.core.error.JobFailure;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * What a script may reach.
 *
 * @param confined whether it is kept to the root and the mounts
 * @param hidden files and folders that a confined script cannot reach even there
 */
public record Policy(boolean confined, Set<Feature> allowed, List<Path> hidden) {
    /** For a user's own scripts. */
    public static final Policy OPEN = new Policy(false, EnumSet.allOf(Feature.class), List.of());

    public enum Feature {
        USER_CODE("run its own code"),
        HTTP("read from HTTP"),
        JDBC("use databases");

        private final String action;

        Feature(String action) {
            this.action = action;
        }

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Policy {
        allowed = Set.copyOf(allowed);
        hidden = List.copyOf(hidden);
    }

    /** Throws a {@link JobFailure} unless the feature is allowed. */
    public void require(Feature feature) {
        if (!allowed.contains(feature)) {
            throw JobFailure.user(
                    "A submitted script may not " + feature.action + ".",
                    "The operator can allow it with allow = [\"" + feature.key() + "\"] under [service] in tarn.toml.");
        }
    }
}
