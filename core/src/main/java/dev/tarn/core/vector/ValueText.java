package dev.tarn.core.vector;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.scalar.Booleans;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;

/** Appends what {@code ToString()} gives for values of one type. */
public final class ValueText {
    /** Room is made for so many of the longest at a time. */
    private static final int INTEGERS_AT_ONCE = 256;

    private final Kind kind;
    private final boolean plainIntegers;
    private final boolean nullable;
    private final ValueCodec codec;
    private final RealFormatter reals = new RealFormatter();

    public ValueText(Type type) {
        kind = type.kind();
        plainIntegers = kind.isIntegral() && kind != Kind.CHAR && kind != Kind.ULONG;
        nullable = type.nullable();
        codec = new ValueCodec(type);
    }

    /** Takes a fixed-width value as a column holds it. */
    public void append(long bits, Bytes target) {
        switch (kind) {
            case BOOL -> Booleans.append(target, bits != 0);
            case CHAR -> target.append(String.valueOf((char) bits));
            case FLOAT -> reals.appendGeneral(target, Float.intBitsToFloat((int) bits), true);
            case DOUBLE -> reals.appendGeneral(target, Double.longBitsToDouble(bits), false);
            case DATE_TIME -> DateTimes.appendGeneral(target, bits);
            default -> Integers.append(target, bits, kind);
        }
    }

    public void append(Bytes value, Bytes target) {
        append(kind, value.array(), 0, value.length(), target);
    }

    /** Takes a value of varying width as a column holds it. A byte array, which has no such text, is in hexadecimal. */
    public static void append(Kind kind, byte[] bytes, int from, int length, Bytes target) {
        switch (kind) {
            case STRING, ROWS -> target.append(bytes, from, length);
            case DECIMAL -> Decimals.appendText(target, bytes, from, length);
            default -> Hex.append(target, bytes, from, length, kind == Kind.GUID);
        }
    }

    /** As {@code string.Join}, for an array of this type. A null element adds no text. */
    public void join(Bytes target, Bytes separator, Bytes array) {
        if (plainIntegers && separator.length() == 1) {
            joinIntegers(target, separator.array()[0], array);
        } else {
            joinAny(target, separator, array);
        }
    }

    private void joinIntegers(Bytes target, byte separator, Bytes array) {
        byte[] elements = array.array();
        int end = array.length();
        int width = kind.width();
        int flagBytes = nullable ? 1 : 0;
        int element = 0;
        while (element < end) {
            byte[] text = target.reserve(INTEGERS_AT_ONCE * (Integers.LONGEST + 1));
            int at = target.length();
            for (int count = 0; count < INTEGERS_AT_ONCE && element < end; count++) {
                boolean isNull = nullable && elements[element] == 0;
                element += flagBytes;
                if (!isNull) {
                    at = Integers.write(text, at, codec.bits(elements, element));
                    element += width;
                }
                text[at++] = separator;
            }
            target.setLength(element == end ? at - 1 : at);
        }
    }

    private void joinAny(Bytes target, Bytes separator, Bytes array) {
        byte[] elements = array.array();
        int at = 0;
        while (at < array.length()) {
            if (at > 0) {
                Footprint.expect(2L * target.length());
                target.append(separator);
            }
            if (codec.isNull(elements, at)) {
                at++;
                continue;
            }
            int start = codec.contentStart(elements, at);
            int length = codec.contentLength(elements, at);
            if (kind.width() == 0) {
                append(kind, elements, start, length, target);
            } else {
                append(codec.bits(elements, start), target);
            }
            at = start + length;
        }
    }
}
