package dev.tarn.connectors.excel;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.OutputFormat;
import dev.tarn.core.plan.Sink;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code Outputters.Excel()}: a workbook with one sheet. */
public final class ExcelOutput implements OutputFormat {
    private static final int MOST_COLUMNS = 16_384;
    private static final Pattern SHEET_NAME =
            Pattern.compile("(?!'|(?i:history)$)[^\\\\/?*\\[\\]:\\p{Cc}\\x{FFFE}\\x{FFFF}]+(?<!')");
    private static final int LONGEST_SHEET_NAME = 31;

    @Override
    public String name() {
        return "Excel";
    }

    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public Map<String, Parameter> parameters() {
        return Map.of("sheet", Parameter.TEXT, "header", Parameter.BOOLEAN);
    }

    @Override
    public Layout layout(Format.Named format, Sink.File file) {
        String sheet = format.argument("sheet").orElse("Sheet1");
        if (sheet.length() > LONGEST_SHEET_NAME || !SHEET_NAME.matcher(sheet).matches()) {
            throw JobFailure.user(
                    "Excel does not allow a sheet named " + Excerpts.quote(sheet) + ".",
                    "Use 1 to " + LONGEST_SHEET_NAME + " characters, and none of \\ / ? * [ ] :");
        }
        if (file.columns().size() > MOST_COLUMNS) {
            throw JobFailure.user(
                    "A sheet holds at most " + MOST_COLUMNS + " columns.", "Select fewer, or write CSV or Parquet.");
        }
        return new WorkbookLayout(
                file, sheet, format.withDefault("header", "true").isSet("header"));
    }
}
