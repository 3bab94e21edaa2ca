package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists of numbers as points in space. */
public final class Vectors {
    private Vectors() {}

    @SqlFunction(
            value = "DOUBLE list_dot_product|list_inner_product(DOUBLE[] list, DOUBLE[] other)",
            doc = "The sum of the products of the elements at each place.")
    public static double dotProduct(Bytes list, Bytes other, CallSite site) {
        return sumOver(list, other, (one, another) -> one * another, site);
    }

    @SqlFunction(value = "DOUBLE list_distance(DOUBLE[] list, DOUBLE[] other)", doc = "The Euclidean distance.")
    public static double distance(Bytes list, Bytes other, CallSite site) {
        return Math.sqrt(sumOver(list, other, (one, another) -> (one - another) * (one - another), site));
    }

    @SqlFunction(
            value = "DOUBLE list_cosine_similarity(DOUBLE[] list, DOUBLE[] other)",
            doc = "The cosine of the angle between them.")
    public static @Nullable Double cosine(Bytes list, Bytes other, CallSite site) {
        double cosine = dotProduct(list, other, site)
                / Math.sqrt(dotProduct(list, list, site) * dotProduct(other, other, site));
        return list.length() == 0 ? null : Math.max(-1, Math.min(1, cosine));
    }

    @SqlFunction(
            value = "DOUBLE list_cosine_distance(DOUBLE[] list, DOUBLE[] other)",
            doc = "1 - `list_cosine_similarity`.")
    public static Expr cosineDistance(Invocation call) {
        return call.call(
                "-", Expr.Constant.of(1.0), call.call("list_cosine_similarity", call.operand(0), call.operand(1)));
    }

    private static double sumOver(Bytes list, Bytes other, DoubleBinaryOperator term, CallSite site) {
        Parts left = Parts.ofFirst(list, site);
        Parts right = left.ofSecond(other, site);
        if (left.count() != right.count()) {
            throw SqlErrors.invalid(
                    "The lists have " + left.count() + " and " + right.count() + " elements.",
                    "Give two of one length.");
        }
        double sum = 0;
        for (int index = 0; index < left.count(); index++) {
            if (left.isNull(index) || right.isNull(index)) {
                throw SqlErrors.invalid("An element is null.", "Give it a value with list_transform and coalesce.");
            }
            sum += term.applyAsDouble(
                    Double.longBitsToDouble(left.bits(index)), Double.longBitsToDouble(right.bits(index)));
        }
        return sum;
    }
}
