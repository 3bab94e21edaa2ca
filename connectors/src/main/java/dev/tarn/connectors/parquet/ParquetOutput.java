package dev.tarn.connectors.parquet;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.OutputFormat;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code Outputters.Parquet(rowGroupSize:, rowGroupRows:, columnOptions:, compression:)}. */
public final class ParquetOutput implements OutputFormat {
    private static final int LARGEST_GROUP_MEGABYTES = 1024;
    private static final int DEFAULT_GROUP_MEGABYTES = 128;
    private static final int MOST_GROUP_ROWS = 100 << 20;

    /** Small enough for readers to skip by statistics, and to share a file among many threads. */
    private static final int DEFAULT_GROUP_ROWS = 500_000;

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public Map<String, Parameter> parameters() {
        return Map.of(
                "rowGroupSize", Parameter.INTEGER,
                "rowGroupRows", Parameter.INTEGER,
                "columnOptions", Parameter.TEXT,
                "compression", Parameter.TEXT);
    }

    @Override
    public boolean needsDigits(Format.Named format, List<Field> columns) {
        List<ColumnOptions> options = ColumnOptions.of(format, columns);
        return IntStream.range(0, columns.size())
                .anyMatch(column -> columns.get(column).type().holdsDecimals()
                        && options.get(column).scale().isEmpty());
    }

    @Override
    public Layout layout(Format.Named format, Sink.File file) {
        List<ColumnOptions> options = ColumnOptions.of(format, file.columns());
        if (ExactValues.areWanted(format)
                && file.columns().stream().anyMatch(column -> column.name().startsWith(ExactValues.STRUCT))) {
            throw JobFailure.user(
                    "A table's files use the name " + ExactValues.STRUCT + " themselves.", "Rename the column.");
        }
        List<Integer> twinned = Plan.leading(options.size()).stream()
                .filter(column -> ExactValues.hasTwin(file.columns().get(column), format))
                .toList();
        return new ParquetLayout(
                file.columns(),
                Stream.concat(Plan.leading(options.size()).stream(), twinned.stream())
                        .toList(),
                SchemaWriter.schemaOf(file, options, twinned, ExactValues.areWanted(format)),
                format,
                options.stream().map(ColumnOptions::codec).toList(),
                ownScales(file, options),
                limit(format, "rowGroupRows", DEFAULT_GROUP_ROWS, MOST_GROUP_ROWS),
                (long) limit(format, "rowGroupSize", DEFAULT_GROUP_MEGABYTES, LARGEST_GROUP_MEGABYTES) << 20);
    }

    /** A scale that the script gives is the one that it wants to read back. */
    private static Map<String, Integer> ownScales(Sink.File file, List<ColumnOptions> options) {
        return IntStream.range(0, options.size())
                .filter(column -> options.get(column).scale().isEmpty())
                .mapToObj(file.columns()::get)
                .filter(column -> column.type().holdsDecimals())
                .collect(Collectors.toMap(
                        Field::name, column -> file.digitsOf(column).scale()));
    }

    private static int limit(Format.Named format, String parameter, int byDefault, int most) {
        int value = format.argument(parameter).map(Integer::parseInt).orElse(byDefault);
        if (value < 1 || value > most) {
            throw JobFailure.user(parameter + " cannot be " + value + ".", "Give a number from 1 to " + most + ".");
        }
        return value;
    }
}
