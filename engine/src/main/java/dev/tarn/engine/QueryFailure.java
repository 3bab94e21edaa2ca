package dev.tarn.engine;

import java.util.stream.Collectors;

/** A query's job failed or was cancelled, and so has no rows. The message has its errors as a terminal shows them. */
public final class QueryFailure extends RuntimeException {
    private final transient JobReport report;

    QueryFailure(JobReport report) {
        super(
                report.result() == JobReport.Result.CANCELLED
                        ? "The job was cancelled."
                        : report.diagnostics().stream()
                                .filter(Diagnostic::isError)
                                .map(Diagnostic::render)
                                .collect(Collectors.joining("\n")));
        this.report = report;
    }

    public JobReport report() {
        return report;
    }
}
