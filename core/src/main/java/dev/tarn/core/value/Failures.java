package dev.tarn.core.value;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.function.Cultures;
import dev.tarn.core.function.Signature;
import dev.tarn.core.runtime.Cell;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.runtime.Lambda;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Limits;
import dev.tarn.core.usercode.UserMethod;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What generated code throws, and how it says where. */
public final class Failures {
    private static final Map<String, String> PARENTS = Map.of(
            "ArgumentNullException", "ArgumentException",
            "ArgumentOutOfRangeException", "ArgumentException",
            "DivideByZeroException", "ArithmeticException",
            "OverflowException", "ArithmeticException",
            "UriFormatException", "FormatException");

    private Failures() {}

    public static EvaluationException nullCast(Kind kind) {
        return new EvaluationException(
                "InvalidOperationException",
                "A null cannot be cast to " + kind.keyword() + ".",
                "Give it a value with ??, or cast to " + kind.keyword() + "? instead.");
    }

    public static EvaluationException nullValue(String what) {
        return new EvaluationException(
                "NullReferenceException", what + " is null.", "Test it for null first, or use ?. or ??.");
    }

    public static EvaluationException nullArgument(String name) {
        return new EvaluationException(
                "ArgumentNullException", "The argument '" + name + "' is null.", "Test it for null first, or use ??.");
    }

    public static EvaluationException thrown(Detail.ExceptionType type, @Nullable Object message) {
        return new EvaluationException(type.name(), "The script threw " + type.name() + ": " + show(message) + ".", "");
    }

    public static EvaluationException tooDeep() {
        return EvaluationException.uncatchable(
                "Lambdas call each other too deeply. The limit is "
                        + String.format(Locale.ROOT, "%,d", Limits.CALL_DEPTH) + " calls.",
                "Make sure that the recursion ends, or write a loop.");
    }

    /** For code that is about to make a value of this size, or whose buffer has grown to it. */
    public static void expectSize(long bytes) {
        if (bytes > Limits.ROW_BYTES) {
            throw EvaluationException.uncatchable(
                    "A value is larger than the limit of " + (Limits.ROW_BYTES >> 20) + " MB.", "Make it smaller.");
        }
        Footprint.expect(2 * bytes);
    }

    /** Adds the member and the values that it was given. */
    public static EvaluationException inCall(EvaluationException cause, Signature member, Object[] operands) {
        return cause.inCall(
                member.spell(Arrays.stream(operands).map(Failures::show).toList()));
    }

    /** Calls user code, and adds the values that it was given to any failure. */
    public static @Nullable Object call(UserMethod method, @Nullable Object[] operands) {
        try {
            return method.call(null, operands);
        } catch (EvaluationException failure) {
            throw failure.inCall(method.member()
                    .spell(Arrays.stream(operands).map(Failures::show).toList()));
        }
    }

    public static String show(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Bytes) {
            return value == null ? "null" : Excerpts.quote(value.toString());
        }
        if (value instanceof List<?> list) {
            return list.stream()
                    .limit(5)
                    .map(Failures::show)
                    .collect(Collectors.joining(", ", "{", list.size() > 5 ? ", …}" : "}"));
        }
        if (value instanceof Lambda || value instanceof Cell || value instanceof Map || value instanceof byte[]) {
            return "…";
        }
        String text = Excerpts.quote(Cultures.installed().toText(value));
        return text.substring(1, text.length() - 1);
    }

    public static boolean isCaught(EvaluationException failure, Detail.ExceptionType handled) {
        return failure.isCatchable()
                && List.of(
                                "Exception",
                                "SystemException",
                                failure.typeName(),
                                PARENTS.getOrDefault(failure.typeName(), ""))
                        .contains(handled.name());
    }

    public static JobFailure inRow(int row, EvaluationException failure) {
        String fix = failure.fix().isEmpty() ? "Guard the expression, or filter out such rows." : failure.fix();
        return JobFailure.user(requireNonNull(failure.getMessage()), fix)
                .at(failure.site())
                .inRow(row);
    }
}
