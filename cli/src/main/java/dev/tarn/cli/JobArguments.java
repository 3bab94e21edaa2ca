package dev.tarn.cli;

import dev.tarn.engine.JobOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The arguments that every command with a script takes. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class JobArguments {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description = "Gives SQL's $NAME, or sets DECLARE EXTERNAL @NAME. Repeatable.")
    private List<String> parameters = new ArrayList<>();

    @Option(
            names = "--au",
            paramLabel = "N",
            description = "How many vertices run at once. Default: the cores available, or all of a service's AUs.")
    private @Nullable Integer au;

    Optional<Integer> au() {
        if (au != null) {
            Ranges.require(command, "--au", au, 1, MachineArguments.MOST_AUS);
        }
        return Optional.ofNullable(au);
    }

    /** Not a map option, since picocli would read the quotes in a value. */
    Map<String, String> parameters() {
        Map<String, String> byName = new HashMap<>();
        for (String parameter : parameters) {
            String[] parts = parameter.split("=", 2);
            if (parts.length < 2) {
                throw new ParameterException(command.commandLine(), "--param " + parameter + " must be NAME=VALUE.");
            }
            byName.put(parts[0].replaceFirst("^[@$]", ""), parts[1]);
        }
        return byName;
    }

    JobOptions applyTo(JobOptions options) {
        return options.withAu(au().orElse(options.au())).withParameters(parameters());
    }
}
