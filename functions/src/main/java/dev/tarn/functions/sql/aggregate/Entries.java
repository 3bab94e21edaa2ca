package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.RowOrder;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.functions.sql.nested.Packing;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry is a record of a sort key and some values, by which a row keeps its place in an order through any shuffle. */
public final class Entries {
    private static final ValueCodec CODEC = new ValueCodec(Type.BINARY);

    private final ByteStrings keys = new ByteStrings();
    private final ByteStrings values = new ByteStrings();
    private int[] order = new int[0];

    private Entries() {}

    static Expr of(Binder binder, List<SortItem> order, List<Expr> values) {
        Expr key = order.stream()
                .map(item -> keyOf(binder, item))
                .reduce((left, right) -> binder.kernel("$join", Type.SORT_KEY, left, right))
                .orElse(new Expr.Constant(Type.SORT_KEY, false, 0, ""));
        List<Expr> parts = Stream.concat(Stream.of(key), values.stream()).toList();
        List<Field> fields = IntStream.range(0, parts.size())
                .mapToObj(part -> new Field(
                        part == 0 ? "key" : "value" + part, parts.get(part).type()))
                .toList();
        return Packing.pack(Type.recordOf(fields), parts);
    }

    public static Expr keyOf(Binder binder, SortItem item) {
        return binder.call(
                "$sort_key", item.key(), Expr.Constant.of(item.descending()), Expr.Constant.of(item.nullsFirst()));
    }

    static Expr valueOf(Binder binder, Expr entry) {
        return binder.call("$member", entry, Expr.Constant.of("value1"));
    }

    /** The values of a list of entries, in the order of their keys. */
    @SqlFunction(value = "ANY $entry_values(ANY entries)", total = true)
    public static @Nullable Bytes entryValues(Bytes list, CallSite site) {
        Entries entries = sorted(list, site);
        Bytes result = site.newResult();
        for (int rank = 0; rank < entries.size(); rank++) {
            entries.appendValues(rank, result);
        }
        return entries.size() == 0 ? null : result;
    }

    /** Those with equal keys stay in their order. */
    static Entries sorted(Bytes list, CallSite site) {
        Entries entries = site.state(unused -> new Entries());
        entries.read(list.array(), list.length());
        return entries;
    }

    private void read(byte[] list, int length) {
        Footprint.expect(3L * length);
        keys.clear();
        values.clear();
        for (int at = 0; at < length && !CODEC.isNull(list, at); ) {
            int entry = CODEC.contentStart(list, at);
            at = entry + CODEC.contentLength(list, at);
            int key = CODEC.contentStart(list, entry);
            int value = key + CODEC.contentLength(list, entry);
            keys.bytes().append(list, key, value - key).appendWord(Integer.reverseBytes(keys.size()), Integer.BYTES);
            keys.end();
            values.add(list, value, at - value);
        }
        order = RowOrder.of(keys);
    }

    int size() {
        return keys.size();
    }

    void appendValues(int rank, Bytes target) {
        target.append(values.array(), values.start(order[rank]), values.length(order[rank]));
    }

    /** How many, from this one on, have its key. */
    int runFrom(int rank) {
        int end = rank + 1;
        while (end < size() && haveOneKey(order[rank], order[end])) {
            end++;
        }
        return end - rank;
    }

    private boolean haveOneKey(int one, int other) {
        return keys.length(one) == keys.length(other)
                && Words.equal(
                        keys.array(),
                        keys.start(one),
                        keys.array(),
                        keys.start(other),
                        keys.length(one) - Integer.BYTES);
    }
}
