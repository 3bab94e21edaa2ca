package dev.tarn.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cli.print.PrintFormat;
import dev.tarn.cli.print.Screen;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.SqlInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a terminal until Ctrl-D, and runs each as a job of its own. */
public final class Shell {
    private static final String HELP = """
            A statement ends with a semicolon, and may take several lines.
              Tab           completes keywords, functions, tables, columns and 'paths'
              Up, Ctrl-R    bring back earlier statements
              Ctrl-C        cancels the statement
              .format NAME  prints rows as table, csv, tsv, json or markdown
              .quit         ends the shell, as Ctrl-D does""";

    private final Terminal terminal;
    private final Database database;
    private final SqlCompleter completer;
    private final LineReader reader;
    private final boolean printsToTerminal;
    private PrintFormat format;

    /** Rows go to standard output, which need not be the terminal that is typed on. */
    public record Setup(Path home, PathCompleter paths, PrintFormat format, boolean printsToTerminal) {}

    private Shell(Terminal terminal, Database database, Setup setup) {
        this.terminal = terminal;
        this.database = database;
        format = setup.format();
        printsToTerminal = setup.printsToTerminal();
        completer = new SqlCompleter(database, setup.paths());
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("tarn")
                .parser(new StatementParser())
                .completer(completer)
                .completionMatcher(new SqlCompleter.ByPrefix())
                // Otherwise != and a backslash would not reach the statement as they were typed.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   …> ")
                .build();
        try {
            reader.setVariable(LineReader.HISTORY_FILE, HistoryFile.in(setup.home()));
        } catch (IOException e) {
            say("warning: "
                    + JobFailure.io("keep a history in " + setup.home(), e, "")
                            .problem()
                            .message());
        }
    }

    public static void run(Database database, Setup setup) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                .encoding(UTF_8)
                // Asking the terminal about that would hold up the prompt wherever it does not answer.
                .graphemeCluster(false)
                .build()) {
            terminal.handle(Terminal.Signal.INT, signal -> database.cancel());
            new Shell(terminal, database, setup).loop();
        }
    }

    private void loop() {
        say("End each statement with a semicolon. Type .help for help, and Ctrl-D to leave.");
        for (boolean goesOn = true; goesOn; ) {
            try {
                goesOn = accept(reader.readLine("tarn> "));
            } catch (UserInterruptException abandonedLine) {
                // Ctrl-C at the prompt only drops what was typed.
            } catch (EndOfFileException end) {
                return;
            }
        }
    }

    /** Returns whether the shell goes on. */
    private boolean accept(String text) {
        if (StatementParser.isCommand(text)) {
            return obey(text.strip().replaceAll("^[.\\\\]| *;$", "").toLowerCase(Locale.ROOT));
        }
        // Of several that were pasted at once, the later ones may rest on the one that failed.
        List<String> statements = SqlInput.of(text).statements();
        for (int index = 0; index < statements.size(); index++) {
            Screen screen = printsToTerminal ? Screen.of(terminal.getColumns(), terminal.getRows()) : Screen.ENDLESS;
            boolean succeeded = database.run(statements.get(index), format, screen);
            completer.hasRun(statements.get(index));
            if (!succeeded && index + 1 < statements.size()) {
                say("What followed that statement was not run.");
                break;
            }
        }
        return true;
    }

    private boolean obey(String command) {
        if (command.matches("q|quit|exit")) {
            return false;
        }
        Stream.of(PrintFormat.values())
                .filter(named -> named != PrintFormat.ARROW && command.matches("format +" + named))
                .findFirst()
                .ifPresentOrElse(named -> format = named, () -> say(HELP));
        return true;
    }

    private void say(String text) {
        terminal.writer().println(text);
        terminal.flush();
    }
}
