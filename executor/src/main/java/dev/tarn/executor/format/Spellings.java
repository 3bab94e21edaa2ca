package dev.tarn.executor.format;

import dev.tarn.executor.batch.ValueText;
import dev.tarn.executor.batch.ValueView;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.dotnet.Integers;
import dev.tarn.executor.dotnet.RealFormatter;
import dev.tarn.executor.plan.Kind;
import java.util.Arrays;
import java.util.Base64;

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
}
