package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;

/** One value of a column, or of a collection in it, at a time. It reads a collection's parts in turn. */
public final class ValueView {
    private final Type type;
    private final ValueCodec codec;
    private final List<ValueView> parts;
    private final Bytes content = new Bytes();
    private boolean absent;
    private long bits;
    private int position;
    private int nextPart;

    public ValueView(Type type) {
        this.type = type;
        codec = new ValueCodec(type);
        parts = type.arguments().stream().map(ValueView::new).toList();
    }

    public ValueView load(Column column, int row) {
        absent = column.isNull(row);
        if (column.width() == 0) {
            column.appendTo(content.clear(), row);
        } else {
            bits = column.getBits(row);
        }
        position = 0;
        nextPart = 0;
        return this;
    }

    /** Takes a value as a row or a collection encodes it, and returns where it ends. */
    public int decode(byte[] source, int at) {
        absent = codec.isNull(source, at);
        content.clear();
        position = 0;
        nextPart = 0;
        if (absent) {
            return at + 1;
        }
        int start = codec.contentStart(source, at);
        int length = codec.contentLength(source, at);
        if (type.kind().width() == 0) {
            content.append(source, start, length);
        } else {
            bits = codec.bits(source, start);
        }
        return start + length;
    }

    public Type type() {
        return type;
    }

    public Kind kind() {
        return type.kind();
    }

    public boolean isNull() {
        return absent;
    }

    /** A fixed-width value, as a column holds it. */
    public long bits() {
        return bits;
    }

    /** A float or a double. */
    public double real() {
        return kind() == Kind.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** A value of varying width, as a column holds it. */
    public Bytes content() {
        return content;
    }

    /** How many elements or entries a collection has. It starts again from the first. */
    public int count() {
        int count = 0;
        for (position = 0; hasNext(); count++) {
            next();
        }
        position = 0;
        return count / parts.size();
    }

    public boolean hasNext() {
        return position < content.length();
    }

    /** An array's next element, or a map's next key or value. */
    public ValueView next() {
        ValueView part = parts.get(nextPart);
        nextPart = nextPart + 1 == parts.size() ? 0 : nextPart + 1;
        position = part.decode(content.array(), position);
        return part;
    }
}
