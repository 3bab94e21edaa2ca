package dev.tarn.functions.sql.number;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** Divisors, multiples and factorials. */
public final class IntegerFunctions {
    private static final int GREATEST_FACTORIAL = 33;

    private IntegerFunctions() {}

    @SqlFunction(
            value = "BIGINT gcd|greatest_common_divisor(BIGINT left, BIGINT right)",
            doc = "The greatest common divisor.")
    public static long gcd(long left, long right, CallSite site) {
        long divisor = left;
        for (long rest = right; rest != 0; ) {
            long next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        return IntegerArithmetic.abs(divisor, site);
    }

    @SqlFunction(
            value = "BIGINT lcm|least_common_multiple(BIGINT left, BIGINT right)",
            doc = "The least common multiple.")
    public static long lcm(long left, long right, CallSite site) {
        return left == 0 || right == 0
                ? 0
                : IntegerArithmetic.abs(IntegerArithmetic.multiply(left, right / gcd(left, right, site), site), site);
    }

    @SqlFunction("HUGEINT gcd|greatest_common_divisor(HUGEINT left, HUGEINT right)")
    public static Bytes gcd(Bytes left, Bytes right, CallSite site) {
        return Wide.checked(Wide.big(left).gcd(Wide.big(right)), left, "gcd", right, site);
    }

    @SqlFunction("HUGEINT lcm|least_common_multiple(HUGEINT left, HUGEINT right)")
    public static Bytes lcm(Bytes left, Bytes right, CallSite site) {
        BigInteger divisor = Wide.big(left).gcd(Wide.big(right)).max(BigInteger.ONE);
        return Wide.checked(Wide.big(left).multiply(Wide.big(right)).abs().divide(divisor), left, "lcm", right, site);
    }

    @SqlFunction(
            value = "ANY pmod(ANY left, ANY right)",
            doc = "The remainder that is not negative, for a positive divisor.")
    public static Expr positiveRemainder(Invocation call) {
        Expr rest = call.binder().call("%", call.arguments());
        Expr isNegative = call.call("<", rest, Expr.Constant.of(Kind.SBYTE, 0));
        return call.call(
                "$case", isNegative, call.call("%", call.call("+", rest, call.operand(1)), call.operand(1)), rest);
    }

    @SqlFunction(value = "HUGEINT factorial(INTEGER value)", doc = "The product of the numbers from 1 up to it.")
    public static Bytes factorial(int value, CallSite site) {
        if (value < 0 || value > GREATEST_FACTORIAL) {
            throw SqlErrors.invalid(
                    "No HUGEINT is the factorial of " + value + ".",
                    "Give it a number from 0 to " + GREATEST_FACTORIAL + ".");
        }
        return LongDecimals.append(
                site.newResult(),
                IntStream.rangeClosed(2, value)
                        .mapToObj(BigInteger::valueOf)
                        .reduce(BigInteger.ONE, BigInteger::multiply));
    }
}
