package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.ValueOrder;
import dev.tarn.core.vector.ValueCodec;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the parts of one list, struct or map lie in its content. A map's parts are each key and then its value. */
public final class Parts {
    private static final long BYTES_PER_BOXED_INDEX = 24;

    private final ValueCodec[] codecs;
    private final ValueOrder order;
    private byte[] bytes = {};
    private int[] starts = new int[16];
    private int count;
    private @Nullable Parts second;

    public Parts(Type container) {
        codecs = container.arguments().stream()
                .map(part -> new ValueCodec(part.orNull()))
                .toArray(ValueCodec[]::new);
        order = new ValueOrder(container.element());
    }

    /** Of a kernel's first operand. This is the call's state. */
    public static Parts ofFirst(Bytes content, CallSite site) {
        return site.state(call -> new Parts(call.operandType(0))).load(content);
    }

    /** Of the same kernel's second operand. */
    Parts ofSecond(Bytes content, CallSite site) {
        if (second == null) {
            second = new Parts(site.operandType(1));
        }
        return second.load(content);
    }

    public Parts load(Bytes content) {
        return load(content.array(), 0, content.length());
    }

    /** Of the value that is that part of another. A null has no parts. */
    Parts load(Parts outer, int index) {
        return load(outer.bytes, outer.contentStart(index), outer.starts[index + 1]);
    }

    private Parts load(byte[] content, int from, int to) {
        bytes = content;
        count = 0;
        starts[0] = from;
        int codec = 0;
        while (starts[count] < to) {
            if (count + 1 == starts.length) {
                Footprint.expect(3L * Integer.BYTES * starts.length);
                starts = Arrays.copyOf(starts, 2 * starts.length);
            }
            starts[count + 1] = codecs[codec].skip(content, starts[count]);
            count++;
            codec = codec + 1 == codecs.length ? 0 : codec + 1;
        }
        return this;
    }

    public int count() {
        return count;
    }

    public boolean isNull(int index) {
        return bytes[starts[index]] == 0;
    }

    /** Of a part of fixed width. */
    long bits(int index) {
        return codecs[index % codecs.length].bits(bytes, contentStart(index));
    }

    /** Of a part of varying width. A null has none. */
    public Bytes appendContent(int index, Bytes target) {
        int start = contentStart(index);
        return target.append(bytes, start, starts[index + 1] - start);
    }

    /** Of a list of doubles, without its nulls. */
    double[] reals() {
        return IntStream.range(0, count)
                .filter(index -> !isNull(index))
                .mapToDouble(index -> Double.longBitsToDouble(bits(index)))
                .toArray();
    }

    private int contentStart(int index) {
        return Varints.skip(bytes, starts[index]);
    }

    /** Adds the part to another container, or a null if there is no such part. */
    Bytes copy(int index, Bytes container) {
        return index < 0 || index >= count ? Packing.appendNull(container) : copy(index, index + 1, container);
    }

    Bytes copy(int from, int to, Bytes container) {
        return from >= to ? container : container.append(bytes, starts[from], starts[to] - starts[from]);
    }

    /** Of elements or keys, with nulls last. */
    int compare(int index, Parts other, int otherIndex) {
        return order.compare(bytes, starts[index], other.bytes, other.starts[otherIndex]);
    }

    /** The first element or key that equals the other's, or -1. A null equals a null. */
    int indexOf(Parts other, int otherIndex) {
        for (int index = 0; index < count; index += codecs.length) {
            if (compare(index, other, otherIndex) == 0) {
                return index;
            }
        }
        return -1;
    }

    /** The indexes of the elements or keys in ascending order. Equal ones keep their order. */
    Integer[] sorted() {
        return sorted((one, other) -> compare(one, this, other));
    }

    Integer[] sorted(Comparator<Integer> comparator) {
        Footprint.expect(BYTES_PER_BOXED_INDEX * count);
        var indexes = new Integer[count / codecs.length];
        Arrays.setAll(indexes, index -> index * codecs.length);
        Arrays.sort(indexes, comparator);
        return indexes;
    }
}
