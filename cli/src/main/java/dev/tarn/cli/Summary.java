package dev.tarn.cli;

import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.advice.Advice;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a command says when it ends. */
final class Summary {
    enum Detail {
        /** Only warnings and errors, and that the job was cut short. */
        TROUBLE,
        ALL
    }

    private Summary() {}

    static void print(JobReport report, Detail detail, PrintWriter err) {
        boolean needsNoWords = report.result() == JobReport.Result.SUCCEEDED
                || (report.result() == JobReport.Result.FAILED
                        && report.outputs().isEmpty());
        if (detail == Detail.TROUBLE && needsNoWords) {
            report.diagnostics().forEach(diagnostic -> err.println(Terminal.lines(diagnostic.render())));
        } else {
            print(report, err);
        }
    }

    static void print(List<Diagnostic> diagnostics, PrintWriter err) {
        diagnostics.forEach(diagnostic -> err.println(Terminal.lines(diagnostic.render()) + "\n"));
    }

    static void print(JobReport report, PrintWriter err) {
        print(report.diagnostics(), err);
        if (report.result() != JobReport.Result.SUCCEEDED) {
            String outcome = report.result() == JobReport.Result.FAILED ? "Failed" : "Cancelled";
            err.println(outcome
                    + (report.stages().isEmpty() ? "" : " after " + Units.duration(report.seconds()))
                    + (report.outputs().isEmpty()
                            ? ". No output was written."
                            : " in mid-commit, so some outputs may be new and some old."));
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
        if (report.linesLeftOut() > 0) {
            err.println("  Skipped " + Units.count(report.linesLeftOut(), "line")
                    + " of titles, comments, footers or repeated headers");
        }
        report.ignored()
                .forEach(rows -> err.println("  Ignored " + Units.count(rows.rows(), "row") + " with no partition in "
                        + Terminal.line(rows.table())));
        if (report.bytesSpilled() > 0) {
            err.println("  Spilled " + Units.bytes((double) report.bytesSpilled()));
        }
        report.outputs().forEach(output -> print(output, err));
        report.results().forEach(result -> err.println("  Gave    " + amount(result.rows(), result.bytes())));
        String currency = report.prices().currency();
        err.println("  Cost    " + currency + Units.decimal(report.cost(), 2) + " for "
                + Units.decimal(report.auSecondsBilled(), 1) + " AU-seconds billed, of which "
                + Units.decimal(report.auSecondsUsed(), 1) + " were used; idle AUs cost " + currency
                + Units.decimal(report.idleCost(), 2));
        Advice.on(report).ifPresent(advice -> print(advice, currency, report.cores(), err));
    }

    private static void print(JobReport.Output output, PrintWriter err) {
        err.println("  Wrote   " + amount(output.rows(), output.bytes()) + " to " + Terminal.line(output.location()));
        if (output.olderPartitions() > 0) {
            err.println("  Left    " + Units.count(output.olderPartitions(), "older partition")
                    + " there, which overwrite:true would delete");
        }
    }

    /** A choice that wins in several ways has one line. */
    private static void print(Advice advice, String currency, int cores, PrintWriter err) {
        Map<Advice.Choice, String> titles = new LinkedHashMap<>();
        titles.put(advice.cheapest(), "cheapest");
        titles.merge(advice.balanced(), "balanced", (first, next) -> first + ", " + next);
        titles.merge(advice.fastest(), "fastest", (first, next) -> first + ", " + next);
        String label = "Advice";
        for (Map.Entry<Advice.Choice, String> entry : titles.entrySet()) {
            Advice.Choice choice = entry.getKey();
            err.println(
                    "  " + label + "  " + Units.count(choice.au(), "AU") + " for " + Units.duration(choice.seconds())
                            + " and " + currency + Units.decimal(choice.cost(), 2) + ": " + entry.getValue());
            label = " ".repeat(label.length());
        }
        if (advice.fastest().au() > cores) {
            err.println("  " + label + "  Each AU needs a core of its own. This run had " + cores + ".");
        }
    }

    private static String amount(long rows, long bytes) {
        return Units.count(rows, "row") + " (" + Units.bytes((double) bytes) + ")";
    }
}
