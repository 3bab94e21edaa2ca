package dev.tarn.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Refuses options whose numbers are out of range. */
final class Ranges {
    private static final int LAST_PORT = 65_535;

    private Ranges() {}

    static void require(CommandSpec command, String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ParameterException(
                    command.commandLine(), option + " must be from " + least + " to " + most + ".");
        }
    }

    static void requirePositive(CommandSpec command, String option, double value) {
        if (!(value > 0)) {
            throw new ParameterException(command.commandLine(), option + " must be above 0.");
        }
    }

    static void requirePort(CommandSpec command, String option, int value) {
        require(command, option, value, 0, LAST_PORT);
    }
}
