package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.WarmUp;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

@Command(
        name = "tarn",
        description = "Runs SQL and U-SQL on files.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;

    static final List<Class<?>> COMMANDS = List.of(
            SqlCommand.class,
            RunCommand.class,
            CheckCommand.class,
            ExplainCommand.class,
            PeekCommand.class,
            ServeCommand.class,
            WorkerCommand.class,
            JobCommand.class,
            CompletionCommand.class);

    /** Unlike {@code System.out}, it reports errors. */
    private static final OutputStream STANDARD_OUTPUT = new FileOutputStream(FileDescriptor.out);

    private final OutputStream rows;

    private Main(OutputStream rows) {
        this.rows = rows;
    }

    static Main of(CommandSpec command) {
        // What a nested mixin is given is only the mixin around it.
        return (Main) command.commandLine().getCommandSpec().root().userObject();
    }

    /** Where rows are printed. What a script's Java code prints must not get among them. */
    OutputStream takeStandardOutput() {
        if (rows.equals(STANDARD_OUTPUT)) {
            System.setOut(System.err);
        }
        return rows;
    }

    public static void main(String[] arguments) {
        if (arguments.length > 0 && !List.of("job", "completion").contains(arguments[0])) {
            WarmUp.start();
        }
        System.exit(
                execute(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        return execute(STANDARD_OUTPUT, out, err, arguments);
    }

    static int execute(OutputStream rows, PrintWriter out, PrintWriter err, String... arguments) {
        boolean isSql = arguments.length > 0 && arguments[0].equals(SqlCommand.NAME);
        // An argument that starts with @ is text here, never the name of a file of arguments.
        return withCommands(commandsFor(arguments), rows)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler((exception, command, parsed) -> {
                    if (exception instanceof JobFailure failure) {
                        err.println(Diagnostic.error(failure.problem()).render());
                    } else {
                        tellOfFault(exception, err);
                    }
                    return FAILED;
                })
                .execute(isSql ? SqlCommand.withCommentsLast(arguments) : arguments);
    }

    static void tellOfFault(Exception fault, PrintWriter err) {
        err.println("error: Tarn itself failed. Please report this, with the script if you can.");
        fault.printStackTrace(err);
    }

    static CommandLine withCommands(List<Class<?>> commands) {
        return withCommands(commands, STANDARD_OUTPUT);
    }

    private static CommandLine withCommands(List<Class<?>> commands, OutputStream rows) {
        var tarn = new CommandLine(new Main(rows));
        commands.forEach(tarn::addSubcommand);
        return tarn;
    }

    /** Only the one that is named, since picocli reads every option of each at the start. */
    private static List<Class<?>> commandsFor(String[] arguments) {
        for (Class<?> command : COMMANDS) {
            if (arguments.length > 0
                    && command.getAnnotation(Command.class).name().equals(arguments[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "tarn "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
