package dev.tarn.functions.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlFormatter;
import java.util.function.Supplier;

/** What kernels throw. The generated code adds the place in the query. */
public final class SqlErrors {
    private SqlErrors() {}

    /** The message and the fix are sentences. */
    public static EvaluationException invalid(String message, String fix) {
        return new EvaluationException("ArgumentException", message, fix);
    }

    /** For a macro that does some of its kernel's work, where a failure is one of the query's. */
    public static <T> T whileBinding(Supplier<T> work) {
        try {
            return work.get();
        } catch (EvaluationException failure) {
            throw JobFailure.user(requireNonNull(failure.getMessage()), failure.fix());
        }
    }

    public static EvaluationException overflow(String calculation, Type type) {
        boolean isNumber = Coercion.isNumber(type);
        return invalid(
                calculation + " is outside the range of " + SqlTypes.nameOf(type) + ".",
                isNumber ? "CAST an operand to a wider type." : "Filter out such rows, or guard them with CASE.");
    }

    public static EvaluationException divisionByZero(String dividend) {
        return invalid(dividend + " is divided by zero.", "To get null instead, divide by nullif(x, 0).");
    }

    /** An argument of fixed width, as a message shows it. */
    public static String show(long bits, int argument, CallSite site) {
        return new SqlFormatter(site.operandType(argument), site.zone())
                .append(bits, new Bytes())
                .toString();
    }

    /** The same for one of varying width. */
    public static String show(Bytes value, int argument, CallSite site) {
        Type type = site.operandType(argument);
        String text =
                new SqlFormatter(type, site.zone()).append(value, new Bytes()).toString();
        return type.kind() == Kind.LONG_DECIMAL ? text : Excerpts.quote(text);
    }
}
