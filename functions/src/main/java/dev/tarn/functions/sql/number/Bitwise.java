package dev.tarn.functions.sql.number;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** Operations on the bits of integers. */
public final class Bitwise {
    private Bitwise() {}

    @SqlFunction(
            value = "INTEGRAL bitwise_and|&(INTEGRAL left, INTEGRAL right)",
            doc = "The bits that both have.",
            total = true)
    public static long and(long left, long right) {
        return left & right;
    }

    @SqlFunction(
            value = "INTEGRAL bitwise_or||(INTEGRAL left, INTEGRAL right)",
            doc = "The bits that either has.",
            total = true)
    public static long or(long left, long right) {
        return left | right;
    }

    @SqlFunction(
            value = "INTEGRAL xor|bitwise_xor(INTEGRAL left, INTEGRAL right)",
            doc = "The bits that just one has.",
            total = true)
    public static long xor(long left, long right) {
        return left ^ right;
    }

    @SqlFunction(value = "INTEGRAL bitwise_not|~(INTEGRAL value)", doc = "The bits that it lacks.", total = true)
    public static long not(long value, CallSite site) {
        Kind kind = site.resultType().kind();
        return kind.least() < 0 || kind == Kind.ULONG ? ~value : value ^ kind.greatest();
    }

    @SqlFunction(
            value = "INTEGRAL <<(INTEGRAL value, INTEGRAL places)",
            doc = "Shifts left. A negative operand or a lost bit is an error.")
    public static long shiftLeft(long value, long places, CallSite site) {
        boolean isUnsigned = IntegerArithmetic.isUnsigned(site);
        if (!isUnsigned && (value < 0 || places < 0)) {
            throw negativeShift(value, places);
        }
        int room = Long.numberOfLeadingZeros(value) - (isUnsigned ? 0 : 1);
        return IntegerArithmetic.checked(
                value << places, value != 0 && Long.compareUnsigned(places, room) > 0, value, "<<", places, site);
    }

    @SqlFunction(
            value = "INTEGRAL >>(INTEGRAL value, INTEGRAL places)",
            doc = "Shifts right. A shift by all the bits or more gives 0.",
            total = true)
    public static long shiftRight(long value, long places, CallSite site) {
        if (places < 0 || places >= site.resultType().kind().bits()) {
            return 0;
        }
        return IntegerArithmetic.isUnsigned(site) ? value >>> places : value >> places;
    }

    @SqlFunction(
            value = {
                "TINYINT bit_count(TINYINT value)",
                "TINYINT bit_count(SMALLINT value)",
                "TINYINT bit_count(INTEGER value)",
                "TINYINT bit_count(BIGINT value)"
            },
            doc = "How many bits are set.",
            total = true)
    public static int count(long value, CallSite site) {
        return Long.bitCount(value << -site.operandType(0).kind().bits());
    }

    @SqlFunction(value = "HUGEINT bitwise_and|&(HUGEINT left, HUGEINT right)", total = true)
    public static Bytes and(Bytes left, Bytes right, CallSite site) {
        return combine(left, right, (one, other) -> one & other, site);
    }

    @SqlFunction(value = "HUGEINT bitwise_or||(HUGEINT left, HUGEINT right)", total = true)
    public static Bytes or(Bytes left, Bytes right, CallSite site) {
        return combine(left, right, (one, other) -> one | other, site);
    }

    @SqlFunction(value = "HUGEINT xor|bitwise_xor(HUGEINT left, HUGEINT right)", total = true)
    public static Bytes xor(Bytes left, Bytes right, CallSite site) {
        return combine(left, right, (one, other) -> one ^ other, site);
    }

    @SqlFunction(value = "HUGEINT bitwise_not|~(HUGEINT value)", total = true)
    public static Bytes not(Bytes value, CallSite site) {
        return LongDecimals.append(site.newResult(), ~Wide.high(value), ~Wide.low(value));
    }

    @SqlFunction("HUGEINT <<(HUGEINT value, HUGEINT places)")
    public static Bytes shiftLeft(Bytes value, Bytes places, CallSite site) {
        if (Wide.high(value) < 0 || Wide.high(places) < 0) {
            throw negativeShift(Wide.big(value), Wide.big(places));
        }
        return Wide.checked(
                Wide.big(value)
                        .shiftLeft(Wide.big(places)
                                .min(BigInteger.valueOf(Wide.BITS))
                                .intValue()),
                value,
                "<<",
                places,
                site);
    }

    @SqlFunction(value = "HUGEINT >>(HUGEINT value, HUGEINT places)", total = true)
    public static Bytes shiftRight(Bytes value, Bytes places, CallSite site) {
        boolean keepsAny = Wide.high(places) == 0 && Long.compareUnsigned(Wide.low(places), Wide.BITS) < 0;
        return LongDecimals.append(
                site.newResult(), keepsAny ? Wide.big(value).shiftRight((int) Wide.low(places)) : BigInteger.ZERO);
    }

    private static Bytes combine(Bytes left, Bytes right, LongBinaryOperator operator, CallSite site) {
        return LongDecimals.append(
                site.newResult(),
                operator.applyAsLong(Wide.high(left), Wide.high(right)),
                operator.applyAsLong(Wide.low(left), Wide.low(right)));
    }

    private static EvaluationException negativeShift(Number value, Number places) {
        return SqlErrors.invalid(
                value + " << " + places + " has a negative operand.", "Multiply by a power of two instead.");
    }
}
