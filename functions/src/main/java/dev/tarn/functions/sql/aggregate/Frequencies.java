package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.ArrayList;
import java.util.List;

/** The aggregates of how often values come, and of how many there are. */
public final class Frequencies {
    private static final Type COUNT = Type.of(Kind.ULONG).orNull();
    private static final ValueCodec COUNT_CODEC = new ValueCodec(COUNT);

    /** With so many columns of coupons, the standard error is about 1%. */
    private static final int COLUMN_BITS = 12;

    private static final int LEVELS = 40;

    private Frequencies() {}

    @SqlFunction(
            value = "ANY mode(ANY value)",
            doc = "The most frequent value. Among several it is the first in the order, or else the least.")
    public static Expr mode(Aggregation given) {
        Expr value = given.operand(0);
        Aggregation call = given.withoutRepeats().wherePresent(value);
        var ascending = new SortItem(value, false, false);
        if (call.isOfFrame()) {
            Expr entries = call.orderedBy(List.of(order(call, ascending))).entries(List.of(value));
            return Entries.valueOf(
                    call.binder(),
                    call.binder().kernel("$most_frequent", entries.type().element(), entries));
        }
        List<SortItem> order = new ArrayList<>(List.of(new SortItem(call.frequency(value), true, false)));
        order.addAll(call.order());
        order.add(ascending);
        return call.orderedBy(order).first(value);
    }

    /** Equal values must come together, so over a frame only an order of the value itself can settle ties. */
    private static SortItem order(Aggregation call, SortItem ascending) {
        SortItem first = call.order().isEmpty() ? ascending : call.order().get(0);
        if (!first.key().withoutPositions().equals(ascending.key().withoutPositions())) {
            throw JobFailure.user(
                    "Over a frame that moves, mode can be ordered only by its own value.", "Leave out its ORDER BY.");
        }
        return first;
    }

    @SqlFunction(value = "ANY $most_frequent(ANY entries)", total = true)
    public static Bytes mostFrequent(Bytes list, CallSite site) {
        Entries entries = Entries.sorted(list, site);
        int best = 0;
        for (int rank = 0, longest = 0, run; rank < entries.size(); rank += run) {
            run = entries.runFrom(rank);
            best = run > longest ? rank : best;
            longest = Math.max(longest, run);
        }
        Bytes entry = site.newResult();
        // It needs no key any more.
        COUNT_CODEC.appendNull(entry);
        entries.appendValues(best, entry);
        return entry;
    }

    @SqlFunction(
            value = "MAP(T, UBIGINT) histogram(T value)",
            doc = "A map from each value to the number of rows that have it.")
    public static Expr histogram(Aggregation given) {
        Expr value = given.operand(0);
        Type type = Type.mapOf(value.type(), COUNT);
        Aggregation call =
                given.withoutRepeats().wherePresent(value).orderedBy(List.of(new SortItem(value, false, false)));
        return call.isOfFrame()
                ? call.binder().kernel("$histogram", type, call.entries(List.of(value)))
                : call.oneForEach(List.of(value)).collect(type, List.of(value, call.frequency(value)));
    }

    @SqlFunction(value = "ANY $histogram(ANY entries)", total = true)
    public static Bytes histogramOf(Bytes list, CallSite site) {
        Entries entries = Entries.sorted(list, site);
        Bytes map = site.newResult();
        for (int rank = 0, run; rank < entries.size(); rank += run) {
            run = entries.runFrom(rank);
            entries.appendValues(rank, map);
            COUNT_CODEC.append(run, map);
        }
        return map;
    }

    @SqlFunction(value = "DOUBLE entropy(ANY value)", doc = "The entropy of the values, in bits.")
    public static Expr entropy(Aggregation given) {
        Expr value = given.operand(0);
        Aggregation call = given.withoutRepeats().wherePresent(value);
        Binder binder = call.binder();
        Expr frequencyBits = call.fold(AggregateCall.Function.AVG, binder.call("log2", call.frequency(value)));
        return Exprs.orElse(binder.call("$entropy", call.countRows(), frequencyBits), Expr.Constant.of(0.0));
    }

    @SqlFunction(value = "DOUBLE $entropy(BIGINT count, DOUBLE frequencyBits)", total = true)
    public static double entropyOf(long count, double frequencyBits) {
        return Math.max(0, Math.log((double) count) / Math.log(2) - frequencyBits);
    }

    /**
     * Each value draws one of a fixed set of coupons, some common and some very rare, and the number of different ones tells
     * how many values drew. It is the sketch of Flajolet and Martin with Lang's ICON estimator, kept in the executor's bitmaps.
     */
    @SqlFunction(
            value = "BIGINT approx_count_distinct|approx_distinct(ANY value)",
            doc = "The number of distinct values, to about 1%, in a few kilobytes for each group.")
    public static Expr approxCountDistinct(Aggregation call) {
        Expr value = call.operand(0).asKey();
        Expr coupon = call.binder().call(value.type().kind().width() == 0 ? "$coupon" : "$coupon_of_bits", value);
        Expr coupons = call.withDistinct(true).fold(AggregateCall.Function.COUNT, coupon);
        return Exprs.orElse(call.binder().call("$draws", coupons), Exprs.bigint(0));
    }

    @SqlFunction(value = "INTEGER $coupon(ANY value)", total = true)
    public static int coupon(Bytes value) {
        return couponOfHash(Words.hash(value.array(), 0, value.length()));
    }

    @SqlFunction(value = "INTEGER $coupon_of_bits(ANY value)", total = true)
    public static int couponOfBits(long bits, CallSite site) {
        return couponOfHash(Words.hash(0, Column.canonical(site.operandType(0).kind(), bits)));
    }

    private static int couponOfHash(long hash) {
        return Math.min(LEVELS - 1, Long.numberOfLeadingZeros(hash)) << COLUMN_BITS
                | (int) (hash & ((1 << COLUMN_BITS) - 1));
    }

    /** Finds by Newton's method the number of draws that would be expected to give so many different coupons. */
    @SqlFunction(value = "BIGINT $draws(BIGINT coupons)", total = true)
    public static long draws(long coupons) {
        if (coupons * coupons < 1 << COLUMN_BITS) {
            return coupons;
        }
        double draws = (double) coupons;
        for (double step = draws; step > 0.01 + draws * 1e-9; draws += step) {
            double expected = 0;
            double slope = 0;
            for (int level = 0; level < LEVELS; level++) {
                double chance = Math.scalb(1.0, -level - 1);
                double drawn = -Math.expm1(-Math.scalb(draws * chance, -COLUMN_BITS));
                expected += Math.scalb(drawn, COLUMN_BITS);
                slope += chance * (1 - drawn);
            }
            step = (coupons - expected) / slope;
        }
        return Math.round(draws);
    }
}
