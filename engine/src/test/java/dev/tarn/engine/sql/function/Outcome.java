package dev.tarn.engine.sql.function;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a call gives for one row: a type and a value as text, or a failure. */
record Outcome(String type, @Nullable String text) {
    private static final String FAILED = "fails";

    /** A column has one zero and one NaN. */
    private static final Pattern IDLE_SIGN = Pattern.compile("-(?=nan|0\\.0(?!\\d))");

    static Outcome failure(@Nullable String message) {
        return new Outcome(FAILED, String.valueOf(message).lines().findFirst().orElse(""));
    }

    boolean isFailure() {
        return type.equals(FAILED);
    }

    boolean agreesWith(Outcome other) {
        if (isFailure() || other.isFailure()) {
            return type.equals(other.type);
        }
        if (text == null || other.text == null) {
            return Objects.equals(text, other.text) && (type.equals(other.type) || other.type.equals("\"NULL\""));
        }
        return type.equals(other.type)
                && (text.equals(other.text)
                        || (hasReals() && withoutIdleSigns(text).equals(withoutIdleSigns(other.text))));
    }

    private boolean hasReals() {
        return type.contains("DOUBLE") || type.contains("FLOAT");
    }

    /** For functions whose last digit depends on the platform's library. */
    boolean isNear(Outcome other) {
        if (!type.equals("DOUBLE")
                || !type.equals(other.type)
                || text == null
                || other.text == null
                || (text + other.text).contains("n")) {
            return false;
        }
        double value = Double.parseDouble(text);
        return Math.abs(value - Double.parseDouble(other.text)) <= 4 * Math.ulp(value);
    }

    private static String withoutIdleSigns(String text) {
        return IDLE_SIGN.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return type + " " + text;
    }
}
