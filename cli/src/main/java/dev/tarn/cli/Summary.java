package dev.tarn.cli;

import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import java.io.PrintWriter;
import java.util.List;

/** What a command says when it ends. */
final class Summary {
    private Summary() {}

    static void print(List<Diagnostic> diagnostics, PrintWriter err) {
        diagnostics.forEach(diagnostic -> err.println(diagnostic.render() + "\n"));
    }

    static void print(JobReport report, PrintWriter err) {
        print(report.diagnostics(), err);
        if (report.result() != JobReport.Result.SUCCEEDED) {
            String outcome = report.result() == JobReport.Result.FAILED ? "Failed" : "Cancelled";
            err.println(outcome + (report.stages().isEmpty() ? "" : " after " + Units.duration(report.seconds()))
                    + ". No OUTPUT was written.");
            return;
        }
        err.println("Done in " + Units.duration(report.seconds()) + " on " + Units.count(report.au(), "AU") + ".");
        err.println("  Read    " + amount(report.rowsRead(), report.bytesRead()) + " from "
                + Units.count(report.filesRead(), "file"));
        if (report.rowsRejected() > 0) {
            err.println("  Dropped " + Units.count(report.rowsRejected(), "bad row"));
        }
        if (report.valuesNulled() > 0) {
            err.println("  Nulled  " + Units.count(report.valuesNulled(), "bad value"));
        }
        if (report.bytesSpilled() > 0) {
            err.println("  Spilled " + Units.bytes((double) report.bytesSpilled()));
        }
        report.outputs()
                .forEach(output ->
                        err.println("  Wrote   " + amount(output.rows(), output.bytes()) + " to " + output.location()));
        err.println("  Cost    " + report.prices().currency() + Units.decimal(report.cost(), 2) + " for "
                + Units.decimal(report.auSecondsBilled(), 1) + " AU-seconds billed, of which "
                + Units.decimal(report.auSecondsUsed(), 1) + " were used");
    }

    private static String amount(long rows, long bytes) {
        return Units.count(rows, "row") + " (" + Units.bytes((double) bytes) + ")";
    }
}
