package dev.tarn.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.config.Locations;
import dev.tarn.executor.error.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The file that {@code --report} writes. */
final class ReportJson {
    private static final String FIX = "Give --report a file of its own that you may write.";

    private ReportJson() {}

    /** A job must not publish its outputs and only then find that it cannot be reported. */
    static void checkWritable(Path file) {
        Path existing = Locations.nearestExisting(file.toAbsolutePath());
        if (!Files.isWritable(existing) || Files.isDirectory(existing) == Files.exists(file)) {
            throw JobFailure.user("Cannot write the report " + file + ".", FIX);
        }
    }

    static void write(JobReport report, Path file) {
        if (report.outputs().stream()
                .anyMatch(output -> output.location()
                        .equals(file.toAbsolutePath().normalize().toString()))) {
            throw JobFailure.user("The report was not written, because it would replace the output " + file + ".", FIX);
        }
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Files.writeString(
                    file,
                    new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(fields(report)) + "\n");
        } catch (IOException e) {
            throw JobFailure.io("write the report " + file, e, FIX);
        }
    }

    private static Map<String, Object> fields(JobReport report) {
        String result = report.result().name();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("result", result.charAt(0) + result.substring(1).toLowerCase(Locale.ROOT));
        fields.put("au", report.au());
        fields.put("seconds", report.seconds());
        fields.put("auSecondsBilled", report.auSecondsBilled());
        fields.put("auSecondsUsed", report.auSecondsUsed());
        fields.put("cost", report.cost());
        fields.put("currency", report.prices().currency());
        fields.put("rowsRead", report.rowsRead());
        fields.put("bytesRead", report.bytesRead());
        fields.put("filesRead", report.filesRead());
        fields.put("rowsRejected", report.rowsRejected());
        fields.put("valuesNulled", report.valuesNulled());
        fields.put(
                "rowsWritten",
                report.outputs().stream().mapToLong(JobReport.Output::rows).sum());
        fields.put(
                "bytesWritten",
                report.outputs().stream().mapToLong(JobReport.Output::bytes).sum());
        fields.put("bytesSpilled", report.bytesSpilled());
        fields.put("stages", report.stages());
        fields.put("outputs", report.outputs().stream().map(ReportJson::output).toList());
        fields.put("errors", diagnostics(report, true));
        fields.put("warnings", diagnostics(report, false));
        return fields;
    }

    private static Map<String, Object> output(JobReport.Output output) {
        return new TreeMap<>(Map.of("path", output.location(), "rows", output.rows(), "bytes", output.bytes()));
    }

    private static List<Map<String, Object>> diagnostics(JobReport report, boolean errors) {
        return report.diagnostics().stream()
                .filter(diagnostic -> diagnostic.isError() == errors)
                .map(ReportJson::diagnostic)
                .toList();
    }

    private static Map<String, Object> diagnostic(Diagnostic diagnostic) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("message", diagnostic.message());
        fields.put("fix", diagnostic.fix());
        diagnostic.place().ifPresent(place -> {
            fields.put("file", place.file());
            fields.put("line", place.line());
            fields.put("column", place.column());
        });
        return fields;
    }
}
