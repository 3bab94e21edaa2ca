package dev.tarn.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.Arrays;

/** No value of some column of a file lies outside these, in the order of their bits or their UTF-8. */
public record ValueRange(Expr.Constant least, Expr.Constant greatest, boolean hasNulls) {
    /** Whether the bits or the text of the kind's values sort as the values do. */
    public static boolean suits(Kind kind) {
        return isSignedInteger(kind) || kind.hasSqlDate() || kind == Kind.SHORT_DECIMAL || kind == Kind.STRING;
    }

    private static boolean isSignedInteger(Kind kind) {
        return kind.isIntegral() && kind.least() < 0;
    }

    /** The one that covers both. */
    public ValueRange with(ValueRange other) {
        return new ValueRange(
                compare(least, other.least) <= 0 ? least : other.least,
                compare(greatest, other.greatest) >= 0 ? greatest : other.greatest,
                hasNulls || other.hasNulls);
    }

    /** Whether some value may compare so with the constant. Only a null equals a null. */
    public boolean mayHave(Op comparison, Expr.Constant wanted) {
        if (wanted.absent()) {
            return hasNulls;
        }
        Type type = least.type();
        if (!type.isLike(wanted.type())
                && !(isSignedInteger(type.kind())
                        && isSignedInteger(wanted.type().kind()))) {
            return true;
        }
        int low = compare(least, wanted);
        int high = compare(greatest, wanted);
        return switch (comparison) {
            case LESS -> low < 0;
            case LESS_OR_EQUAL -> low <= 0;
            case GREATER -> high > 0;
            case GREATER_OR_EQUAL -> high >= 0;
            case EQUAL, IN -> low <= 0 && high >= 0;
            default -> true;
        };
    }

    private static int compare(Expr.Constant one, Expr.Constant other) {
        return one.type().kind() == Kind.STRING
                ? Arrays.compareUnsigned(
                        one.text().getBytes(UTF_8), other.text().getBytes(UTF_8))
                : Long.compare(one.bits(), other.bits());
    }
}
