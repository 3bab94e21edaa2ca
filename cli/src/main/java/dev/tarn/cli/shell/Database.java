package dev.tarn.cli.shell;

import dev.tarn.cli.print.PrintFormat;
import dev.tarn.cli.print.Screen;
import java.util.List;

/** What the shell sends statements to. One thread calls it, but any may cancel. */
public interface Database {
    /** Runs one statement as a job, and prints its rows, its messages and its time. Returns whether it succeeded. */
    boolean run(String statement, PrintFormat format, Screen screen);

    /** The first column of a statement's rows. It prints nothing, and gives nothing if that fails or takes long. */
    List<String> lookUp(String statement);

    /** Stops the statement that is running, if any. */
    void cancel();
}
