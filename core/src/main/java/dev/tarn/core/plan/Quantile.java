package dev.tarn.core.plan;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Which of a group's sorted values is wanted. The function is one of the percentiles that choose a value. */
public record Quantile(WindowCall.Function function, double fraction, boolean descending) {
    /** Its place among so many values in ascending order. */
    public long indexAmong(long count) {
        double place = (double) (count - 1) * fraction;
        long index = switch (function) {
            case PERCENTILE_BELOW -> (long) Math.floor(place);
            case PERCENTILE_ABOVE -> (long) Math.ceil(place);
            default ->
                Math.max(0, shareOf(count).setScale(0, RoundingMode.CEILING).longValue() - 1);
        };
        return descending ? count - 1 - index : index;
    }

    /** In decimal, so that 0.07 of 100 rows is 7 and not a little more. */
    public BigDecimal shareOf(long count) {
        return BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(count));
    }
}
