package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.function.IntFunction;

/** Spread, shape, correlation and regression. A function of two values leaves out the rows where either is null. */
public final class Statistics {
    private Statistics() {}

    /** As {@link AggregateCall.Function#MOMENTS} gives them. */
    private record Moments(Real count, Real squares, Real cubes, Real fourths) {
        static Moments of(Aggregation call) {
            IntFunction<Real> cell = cellsOf(call, call.fold(AggregateCall.Function.MOMENTS, call.operand(0)));
            return new Moments(cell.apply(0), cell.apply(2), cell.apply(3), cell.apply(4));
        }

        Real excessKurtosis() {
            return count.times(fourths).over(squares.times(squares)).plus(-3).ifAbove(squares, 0);
        }
    }

    /** As {@link AggregateCall.Function#CO_MOMENTS} gives them. The first argument is y. */
    private record Pairs(Real count, Real meanX, Real meanY, Real squaresX, Real squaresY, Real products) {
        static Pairs of(Aggregation call) {
            Expr pair = call.binder().call("$pair", call.operand(1), call.operand(0));
            IntFunction<Real> cell = cellsOf(call, call.fold(AggregateCall.Function.CO_MOMENTS, pair));
            return new Pairs(cell.apply(0), cell.apply(1), cell.apply(2), cell.apply(3), cell.apply(4), cell.apply(5));
        }

        Real correlation() {
            return products.over(squaresX.root().times(squaresY.root()));
        }

        Real slope() {
            return products.over(squaresX);
        }
    }

    private static IntFunction<Real> cellsOf(Aggregation call, Expr doubles) {
        return index ->
                new Real(call.binder(), call.binder().call("$moment", doubles, Expr.Constant.of(Kind.INT, index)));
    }

    @SqlFunction(value = "DOUBLE $moment(BLOB doubles, INTEGER index)", total = true)
    public static double moment(Bytes doubles, int index) {
        return Double.longBitsToDouble(Words.getLong(doubles.array(), index * Double.BYTES));
    }

    @SqlFunction(value = "BLOB $pair(DOUBLE x, DOUBLE y)", total = true)
    public static Bytes pair(double x, double y, CallSite site) {
        return site.newResult()
                .appendWord(Double.doubleToLongBits(x + 0.0), Double.BYTES)
                .appendWord(Double.doubleToLongBits(y + 0.0), Double.BYTES);
    }

    /** Unlike {@code sqrt} it cannot fail, and so may be worked out where its result is not wanted. */
    @SqlFunction(value = "DOUBLE $root(DOUBLE value)", total = true)
    public static double root(double value) {
        return Math.sqrt(value);
    }

    @SqlFunction(value = "DOUBLE var_samp|variance(DOUBLE value)", doc = "The variance of a sample.")
    public static Expr varSamp(Aggregation call) {
        return call.fold(AggregateCall.Function.VAR, call.operand(0));
    }

    @SqlFunction(value = "DOUBLE var_pop(DOUBLE value)", doc = "The variance of a population.")
    public static Expr varPop(Aggregation call) {
        return zeroForOne(call, call.fold(AggregateCall.Function.VARP, call.operand(0)));
    }

    @SqlFunction(value = "DOUBLE stddev_samp|stddev|std(DOUBLE value)", doc = "The standard deviation of a sample.")
    public static Expr stddevSamp(Aggregation call) {
        return call.fold(AggregateCall.Function.STDEV, call.operand(0));
    }

    @SqlFunction(value = "DOUBLE stddev_pop(DOUBLE value)", doc = "The standard deviation of a population.")
    public static Expr stddevPop(Aggregation call) {
        return zeroForOne(call, call.fold(AggregateCall.Function.STDEVP, call.operand(0)));
    }

    /** One value has no spread, even if it is infinite. */
    private static Expr zeroForOne(Aggregation call, Expr spread) {
        Expr count = call.fold(AggregateCall.Function.COUNT, call.operand(0));
        return Exprs.when(Exprs.test(Op.EQUAL, count, Exprs.nullable(Exprs.bigint(1))), Expr.Constant.of(0.0), spread);
    }

    @SqlFunction(
            value = "DOUBLE sem(DOUBLE value)",
            doc = "The standard error of the mean, from the population's deviation.")
    public static Expr sem(Aggregation call) {
        Moments of = Moments.of(call);
        return of.squares().root().over(of.count()).value();
    }

    @SqlFunction(value = "DOUBLE skewness(DOUBLE value)", doc = "The skewness of a sample.")
    public static Expr skewness(Aggregation call) {
        Moments of = Moments.of(call);
        Real correction =
                of.count().times(of.count().plus(-1).root()).over(of.count().plus(-2));
        return correction
                .times(of.cubes().over(of.squares()).over(of.squares().root()))
                .ifAbove(of.count(), 2)
                .ifAbove(of.squares(), 0)
                .value();
    }

    @SqlFunction(value = "DOUBLE kurtosis(DOUBLE value)", doc = "The excess kurtosis of a sample.")
    public static Expr kurtosis(Aggregation call) {
        Moments of = Moments.of(call);
        Real count = of.count();
        Real correction = count.plus(-1).over(count.plus(-2).times(count.plus(-3)));
        return correction
                .times(count.plus(1).times(of.excessKurtosis()).plus(6))
                .ifAbove(count, 3)
                .value();
    }

    @SqlFunction(value = "DOUBLE kurtosis_pop(DOUBLE value)", doc = "The excess kurtosis of a population.")
    public static Expr kurtosisPop(Aggregation call) {
        return Moments.of(call).excessKurtosis().value();
    }

    @SqlFunction(value = "DOUBLE corr(DOUBLE y, DOUBLE x)", doc = "Pearson's correlation.")
    public static Expr corr(Aggregation call) {
        return Pairs.of(call).correlation().value();
    }

    @SqlFunction(value = "DOUBLE covar_pop(DOUBLE y, DOUBLE x)", doc = "The covariance of a population.")
    public static Expr covarPop(Aggregation call) {
        Pairs of = Pairs.of(call);
        return of.products().over(of.count()).value();
    }

    @SqlFunction(value = "DOUBLE covar_samp(DOUBLE y, DOUBLE x)", doc = "The covariance of a sample.")
    public static Expr covarSamp(Aggregation call) {
        Pairs of = Pairs.of(call);
        return of.products().over(of.count().plus(-1)).ifAbove(of.count(), 1).value();
    }

    @SqlFunction(value = "UINTEGER regr_count(DOUBLE y, DOUBLE x)", doc = "The number of rows that have both values.")
    public static Expr regrCount(Aggregation call) {
        Expr count = call.binder().cast(Pairs.of(call).count().value(), Type.of(Kind.UINT));
        return Exprs.orElse(count, Expr.Constant.of(Kind.UINT, 0));
    }

    @SqlFunction(value = "DOUBLE regr_avgx(DOUBLE y, DOUBLE x)", doc = "The average of x.")
    public static Expr regrAvgx(Aggregation call) {
        return Pairs.of(call).meanX().value();
    }

    @SqlFunction(value = "DOUBLE regr_avgy(DOUBLE y, DOUBLE x)", doc = "The average of y.")
    public static Expr regrAvgy(Aggregation call) {
        return Pairs.of(call).meanY().value();
    }

    @SqlFunction(value = "DOUBLE regr_sxx(DOUBLE y, DOUBLE x)", doc = "The sum of the squares of the deviations of x.")
    public static Expr regrSxx(Aggregation call) {
        return Pairs.of(call).squaresX().value();
    }

    @SqlFunction(value = "DOUBLE regr_syy(DOUBLE y, DOUBLE x)", doc = "The sum of the squares of the deviations of y.")
    public static Expr regrSyy(Aggregation call) {
        return Pairs.of(call).squaresY().value();
    }

    @SqlFunction(
            value = "DOUBLE regr_sxy(DOUBLE y, DOUBLE x)",
            doc = "The sum of the products of the deviations of x and y.")
    public static Expr regrSxy(Aggregation call) {
        return Pairs.of(call).products().value();
    }

    @SqlFunction(value = "DOUBLE regr_slope(DOUBLE y, DOUBLE x)", doc = "The slope of the line that fits best.")
    public static Expr regrSlope(Aggregation call) {
        return Pairs.of(call).slope().value();
    }

    @SqlFunction(
            value = "DOUBLE regr_intercept(DOUBLE y, DOUBLE x)",
            doc = "Where the line that fits best meets the y axis.")
    public static Expr regrIntercept(Aggregation call) {
        Pairs of = Pairs.of(call);
        return of.meanY()
                .minus(of.slope().times(of.meanX()))
                .ifAbove(of.squaresX(), 0)
                .value();
    }

    @SqlFunction(
            value = "DOUBLE regr_r2(DOUBLE y, DOUBLE x)",
            doc = "The share of the variance of y that the line explains.")
    public static Expr regrR2(Aggregation call) {
        Pairs of = Pairs.of(call);
        return of.correlation()
                .times(of.correlation())
                .unless(of.squaresY().isAtMost(0), Expr.Constant.of(1.0))
                .ifAbove(of.squaresX(), 0)
                .value();
    }
}
