package dev.tarn.connectors.excel;

import dev.tarn.connectors.values.Converter;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.format.Scan;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code Extractors.Excel(sheet:, range:, header:)}. */
public final class ExcelInput implements InputFormat {

    @Override
    public String name() {
        return "Excel";
    }

    @Override
    public Map<String, Parameter> parameters() {
        Map<String, Parameter> parameters = new HashMap<>(Converter.SPELLINGS);
        parameters.putAll(Map.of("sheet", Parameter.TEXT, "range", Parameter.TEXT, "header", Parameter.BOOLEAN));
        return parameters;
    }

    @Override
    public List<String> extensions() {
        return List.of(".xlsx", ".xlsm");
    }

    @Override
    public boolean splits() {
        return false;
    }

    @Override
    public void check(Format.Named format, List<Field> fields) {
        CellRange.of(format);
        for (String column : SheetChoice.of(format).columns()) {
            if (fields.stream().noneMatch(field -> field.name().equals(column))) {
                throw JobFailure.user(
                        "The sheet's name fills a column '" + column + "' that is not declared.",
                        Wording.of(
                                "Declare it as ", new Wording("string", "VARCHAR"), ", and leave it out of the path."));
            }
        }
    }

    @Override
    public void read(Format.Named format, Scan scan) throws IOException {
        try (var workbook = new Workbook(scan.source().localCopy())) {
            SheetChoice choice = SheetChoice.of(format);
            for (String sheet : choice.among(workbook)) {
                if (!scan.reporter().hasBadRows()) {
                    scan.reporter().enter(scan.split().file().name() + "[" + sheet + "]");
                    new SheetReader(scan, format, choice.valuesOf(sheet)).read(workbook, sheet);
                }
            }
        }
    }

    @Override
    public boolean holdsTables() {
        return true;
    }

    @Override
    public InferredSchema infer(Format.Named given, InferenceRequest request, FileSample files) {
        return new SheetInference(given, request, files).infer();
    }
}
