package dev.tarn.connectors.values;

import static dev.tarn.core.error.Terms.option;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.result.BadRow;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value in a file that its declared column cannot hold. The message completes a sentence that starts with it. */
public final class Mismatch extends RuntimeException {
    public static final Wording FOR_DAY_SERIAL = Wording.of(
            "If this is a spreadsheet's number for a day, declare ",
            new Wording("a double and use DateTime.FromOADate", "a number, and add it to DATE '1899-12-30'"),
            ".");

    private final @Nullable String value;

    private final transient @Nullable Wording fix;

    /** The value is null if there is none to show. */
    public Mismatch(@Nullable String value, String reason) {
        this(value, reason, null);
    }

    /** Without a fix, the column's type suggests one. */
    public Mismatch(@Nullable String value, String reason, @Nullable Wording fix) {
        super(reason, null, false, false);
        this.value = value;
        this.fix = fix;
    }

    Mismatch(@Nullable String value, BadValue bad) {
        this(value, requireNonNull(bad.getMessage()));
    }

    public @Nullable String shownValue() {
        return value;
    }

    public String value() {
        return Objects.requireNonNullElse(value, "");
    }

    /** Rejects the row, lets the value be null, or fails the job, as the script says. Returns whether the row is lost. */
    public boolean spoilsRow(Scan scan, Field field, long line, Supplier<String> rowText) {
        ScanReporter reporter = scan.reporter();
        if (scan.plan().options().hasRejects()) {
            reporter.reject(line, field.name(), "the value " + getMessage(), rowText.get());
        } else if (reporter.nulls(field)) {
            return false;
        } else {
            String column = "'" + field.name() + "'";
            reporter.fail(new BadRow(
                    line,
                    "column " + column + " " + getMessage(),
                    "Column " + column + ": " + (value == null ? "the value" : Excerpts.quote(value)) + " "
                            + getMessage() + ".",
                    fix == null ? fixFor(field.type()) : fix));
        }
        return true;
    }

    public static Wording forNull(Type type) {
        return new Wording(
                "Declare the column as " + type.orNull() + " to allow nulls.", "Give the column a value in each row.");
    }

    private Wording fixFor(Type type) {
        if (value == null && !type.nullable()) {
            return forNull(type);
        }
        if (type.kind().isNumeric() && value().matches("-?\\d+([,\\h]\\d+|\\.\\d{3}){1,9}(\\.\\d+)?")) {
            return Wording.of(
                    "If this has marks for thousands or a decimal comma, say whose, as in ",
                    option("culture", "de-DE"),
                    ". Otherwise declare a type that holds it.");
        }
        if (type.kind() == Kind.DATE_TIME && value().matches("\\d{5}(\\.\\d+)?")) {
            return FOR_DAY_SERIAL;
        }
        return type.kind() == Kind.DATE_TIME
                ? EpochUnit.hintFor(value())
                        .orElse(Wording.of(
                                "If the dates are spelled in another way, give a culture or a ",
                                new Wording(
                                        "dateTimeFormat, or extract a string", "dateformat, or read them as VARCHAR"),
                                "."))
                : Wording.of(
                        "Declare a type that holds it",
                        Wording.onlyInUsql(", such as tarn peek prints"),
                        ". ",
                        Terms.SET_ROWS_ASIDE);
    }
}
