package dev.tarn.cli;

import dev.tarn.cli.print.ResultPrinter;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Progress;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/** One line on a terminal that is redrawn while a job runs, and wiped when it ends. */
final class ProgressBar implements AutoCloseable {
    /** Set by the launcher, since Java cannot ask whether standard error is a terminal. */
    private static final String TERMINAL_WIDTH = "tarn.terminal.columns";

    private static final String WIPE_LINE = "\r\033[K";
    private static final long REDRAW_MILLIS = 200;
    private static final int BAR_WIDTH = 20;

    private final PrintWriter terminal;
    private final int columns;
    private final Set<String> said = new HashSet<>();
    private final Timer timer = new Timer("tarn-progress", true);
    private boolean closed;

    /** With no columns, there is no terminal, and nothing is drawn. Each new reason for waiting is said all the same. */
    ProgressBar(
            PrintWriter terminal,
            int columns,
            Supplier<Optional<Progress>> progress,
            Supplier<Optional<String>> waitingFor) {
        this.terminal = terminal;
        this.columns = columns;
        var redraw = new TimerTask() {
            @Override
            public void run() {
                waitingFor.get().filter(said::add).ifPresent(reason -> say("Held up. " + reason));
                progress.get().filter(now -> columns > 0).ifPresent(now -> draw(line(now, columns)));
            }
        };
        timer.schedule(redraw, REDRAW_MILLIS, REDRAW_MILLIS);
    }

    static ProgressBar on(
            PrintWriter err, Supplier<Optional<Progress>> progress, Supplier<Optional<String>> waitingFor) {
        return new ProgressBar(err, Integer.getInteger(TERMINAL_WIDTH, 0), progress, waitingFor);
    }

    /** Runs the job under a bar, which gives way before any rows are printed. */
    static JobReport during(Job job, Optional<ResultPrinter> printer, PrintWriter err) {
        try (ProgressBar bar = on(err, job::progress, job::waitingFor)) {
            job.whenPrinting(bar::close);
            return printer.isPresent() ? job.run(printer.get().encoding(), printer.get()) : job.run();
        }
    }

    /** Prints a line that stays. */
    synchronized void say(String line) {
        draw("");
        terminal.println(Terminal.line(line));
        terminal.flush();
    }

    static String line(Progress progress, int columns) {
        double share = progress.bytesTotal() == 0 ? 0 : (double) progress.bytesDone() / progress.bytesTotal();
        int filled = (int) (share * BAR_WIDTH);
        String line = progress.stage() + " [" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] "
                + (int) (share * 100) + "%";
        if (share > 0 && progress.seconds() > 0) {
            line += "  " + Units.bytes(progress.bytesDone() / progress.seconds()) + "/s  "
                    + Units.duration(progress.seconds() * (1 - share) / share) + " left";
        }
        // A line that wraps could not be wiped.
        return line.substring(0, Math.min(line.length(), columns - 1));
    }

    private synchronized void draw(String line) {
        if (!closed && columns > 0) {
            terminal.print(WIPE_LINE + line);
            terminal.flush();
        }
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        draw("");
        closed = true;
    }
}
