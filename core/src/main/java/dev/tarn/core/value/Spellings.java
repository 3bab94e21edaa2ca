package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.ValueText;
import dev.tarn.core.vector.ValueView;
import java.util.Arrays;
import java.util.Base64;
import java.util.StringJoiner;

/** Values as the strings that stand for them in JSON and Avro, which read back as they were. */
public final class Spellings {
    private Spellings() {}

    /** The value is not null or a collection. Returns the empty {@code scratch} filled, or a string's own bytes. */
    public static Bytes of(ValueView value, RealFormatter reals, Bytes scratch) {
        Bytes content = value.content();
        switch (value.kind()) {
            case STRING -> {
                return content;
            }
            case BOOL -> scratch.append(Boolean.toString(value.bits() != 0));
            case CHAR -> scratch.append(String.valueOf((char) value.bits()));
            case FLOAT, DOUBLE -> reals.appendRoundTrip(scratch, value.real(), value.kind() == Kind.FLOAT);
            case DATE_TIME -> UnixTimes.appendIso(scratch, value.bits());
            case BINARY -> scratch.append(Base64.getEncoder().encode(Arrays.copyOf(content.array(), content.length())));
            case DECIMAL, GUID -> ValueText.append(value.kind(), content.array(), 0, content.length(), scratch);
            default -> Integers.append(scratch, value.bits(), value.kind());
        }
        return scratch;
    }

    /** For people, of any of U-SQL's values. Null is nothing. */
    public static String textOf(ValueView value) {
        if (value.isNull()) {
            return "";
        }
        if (value.kind() != Kind.ARRAY && value.kind() != Kind.MAP) {
            return of(value, new RealFormatter(), new Bytes()).toString();
        }
        boolean isMap = value.kind() == Kind.MAP;
        var parts = new StringJoiner(", ", isMap ? "{" : "[", isMap ? "}" : "]");
        while (value.hasNext()) {
            parts.add((isMap ? textOf(value.next()) + ": " : "") + textOf(value.next()));
        }
        return parts.toString();
    }
}
