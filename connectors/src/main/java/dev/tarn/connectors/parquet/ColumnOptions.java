package dev.tarn.connectors.parquet;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.CompressionCodec;

/**
 * How one column is to be stored, from U-SQL's {@code columnOptions:"0:12.2,1:milli,2~snappy"}.
 *
 * @param time {@code micro}, {@code milli} or {@code days}
 * @param nativeTypes whether a Guid is a UUID and an unsigned integer is unsigned, which not all tools read
 */
record ColumnOptions(
        Optional<Integer> precision,
        Optional<Integer> scale,
        String time,
        boolean nativeTypes,
        CompressionCodec codec) {
    private static final int MOST_DIGITS = Digits.USUAL_PRECISION;

    private static final Pattern OPTION = Pattern.compile(
            "(?<column>\\d{1,9})(?::(?<time>micro|milli|days)|:(?<native>native)|(?::(?<precision>\\d\\d?))?(?:\\.(?<scale>\\d\\d?))?)(?:~(?<codec>\\w+))?");
    private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "brotli", "uncompressed");

    /** For each column. */
    static List<ColumnOptions> of(Format.Named format, List<Field> columns) {
        CompressionCodec codec = codec(format.argument("compression").orElse("snappy"));
        List<ColumnOptions> all = new ArrayList<>(Collections.nCopies(
                columns.size(),
                new ColumnOptions(
                        Optional.empty(),
                        Optional.of(Digits.USUAL_SCALE).filter(scale -> ExactValues.areWanted(format)),
                        "micro",
                        format.isForSql(),
                        codec)));
        for (String text : format.argument("columnOptions").orElse("").split(",", -1)) {
            Matcher option = OPTION.matcher(text.strip().toLowerCase(Locale.ROOT));
            if (option.matches() && Integer.parseInt(option.group("column")) < columns.size()) {
                int column = Integer.parseInt(option.group("column"));
                all.set(column, all.get(column).with(option, columns.get(column)));
            } else if (!text.isBlank()) {
                throw JobFailure.user(
                        Excerpts.quote(text) + " is not an option for one of the file's " + columns.size()
                                + " columns.",
                        Wording.of(
                                "Count them from 0, as in ",
                                Terms.option("columnOptions", "0:12.2,1:milli,2~gzip"),
                                "."));
            }
        }
        return all;
    }

    ColumnOptions withNativeTypes() {
        return new ColumnOptions(precision, scale, time, true, codec);
    }

    private ColumnOptions with(Matcher option, Field column) {
        var changed = new ColumnOptions(
                Optional.ofNullable(option.group("precision"))
                        .map(Integer::valueOf)
                        .or(this::precision),
                Optional.ofNullable(option.group("scale")).map(Integer::valueOf).or(this::scale),
                Objects.requireNonNullElse(option.group("time"), time),
                nativeTypes || option.group("native") != null,
                option.group("codec") == null ? codec : codec(option.group("codec")));
        int digits = changed.precision.orElse(MOST_DIGITS);
        boolean suits = (option.group("time") == null || column.type().kind() == Kind.DATE_TIME)
                && ((changed.precision.isEmpty() && changed.scale.isEmpty())
                        || column.type().holdsDecimals())
                && digits >= Math.max(1, changed.scale.orElse(0))
                && digits <= MOST_DIGITS;
        if (!suits) {
            throw JobFailure.user(
                    "The option \"" + option.group() + "\" does not suit '" + column.name() + "', which is a "
                            + column.type() + ".",
                    Wording.of(
                            "A decimal takes a precision up to " + MOST_DIGITS + " and a scale up to that. A ",
                            Terms.DATE,
                            " takes micro, milli or days."));
        }
        return changed;
    }

    private static CompressionCodec codec(String name) {
        if (!CODECS.contains(name.toLowerCase(Locale.ROOT))) {
            throw JobFailure.user(
                    "Tarn cannot compress Parquet with " + Excerpts.quote(name) + ".",
                    "Use one of: " + String.join(", ", CODECS) + ".");
        }
        return CompressionCodec.valueOf(name.toUpperCase(Locale.ROOT));
    }
}
