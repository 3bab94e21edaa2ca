package dev.tarn.cli;

import dev.tarn.cli.print.PrintFormat;
import dev.tarn.cli.print.ResultPrinter;
import dev.tarn.cli.print.Screen;
import dev.tarn.engine.ResultFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How the rows of a script's queries are printed. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FormatArgument {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description =
                    "For the rows of SQL's queries: ${COMPLETION-CANDIDATES}. Default: table on a terminal, and otherwise csv.")
    private @Nullable PrintFormat format;

    /** That in which a job must have its rows. */
    ResultFormat encoding() {
        return format == null ? ResultFormat.CSV : format.encoding();
    }

    PrintFormat chosenFor(Optional<Screen> screen) {
        if (format == PrintFormat.ARROW && screen.isPresent()) {
            throw new ParameterException(
                    command.commandLine(), "--format arrow is binary. Send it to a file or a pipe.");
        }
        return format != null ? format : screen.isPresent() ? PrintFormat.TABLE : PrintFormat.CSV;
    }

    /** For a job on a service, whose rows may already be in another format than CSV. */
    void follow(ResultFormat kept) {
        if (format == null && kept != ResultFormat.CSV) {
            format = PrintFormat.of(kept);
        } else if (kept != encoding()) {
            throw new ParameterException(
                    command.commandLine(),
                    "The job keeps its rows as " + kept.title() + ", so --format " + format
                            + " cannot print them. Give that option when you submit it.");
        }
    }

    ResultPrinter newPrinter() {
        Optional<Screen> screen = Screen.ofOutput();
        return new ResultPrinter(
                chosenFor(screen),
                screen.orElse(Screen.ENDLESS),
                Main.of(command).takeStandardOutput());
    }
}
