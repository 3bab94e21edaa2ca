package dev.tarn.dotnet.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** What Tarn and a host say to each other. Tarn makes a request, and answers questions until it has a reply. Pipe.cs has the same lists. */
public final class Protocol {
    public static final String PROGRAM = "Tarn.Host.exe";

    private Protocol() {}

    /** Its byte comes first, and then the number of an operator. */
    public enum Request {
        /** Defines the operator. It has no reply. */
        OPEN,
        /** Starts a run over some input. */
        RUN,
        /** Asks for what follows a {@link Reply#PART}. */
        MORE,
        /** It has no reply. */
        CLOSE
    }

    /** Its byte comes last. */
    public enum Reply {
        /** The last results of a run. */
        DONE,
        PART,
        /** Asks for the next block of an input's rows, or for a file's bytes from an offset on. */
        READ,
        /** Asks for a file's length. */
        MEASURE,
        /** Has bytes of an output, which cannot wait for the end of the row. */
        WRITE,
        /** The code is slow, but has come to another row. */
        ALIVE,
        FAILED
    }

    /** A byte before each row of an input, or in the place of one. */
    public enum Mark {
        ROW,
        END_OF_GROUP,
        END
    }

    /** These enums stand for bytes in their order. */
    @SuppressWarnings("EnumOrdinal")
    public static Bytes append(Bytes target, Enum<?> value) {
        return target.appendByte(value.ordinal());
    }

    @SuppressWarnings("EnumOrdinal")
    static Reply replyOf(byte kind) {
        return Reply.values()[kind];
    }

    public static Bytes appendInt(Bytes target, int value) {
        return target.appendWord(value, Integer.BYTES);
    }

    public static Bytes appendText(Bytes target, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return target.appendVarint(utf8.length + 1L).append(utf8);
    }

    public static void appendType(Bytes target, Type type) {
        appendText(target, type.kind().name());
        appendText(target, type.name()).appendByte(type.nullable() ? 1 : 0);
        appendInt(target, type.arguments().size());
        type.arguments().forEach(argument -> appendType(target, argument));
    }

    public static ByteBuffer reader(Bytes message) {
        return ByteBuffer.wrap(message.array(), 0, message.length()).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static String text(ByteBuffer source) {
        int length = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = source.get();
            length |= (next & 0x7F) << shift;
        }
        var utf8 = new byte[length - 1];
        source.get(utf8);
        return new String(utf8, UTF_8);
    }

    public static Type type(ByteBuffer source) {
        Kind kind = Kind.valueOf(text(source));
        String name = text(source);
        boolean nullable = source.get() != 0;
        List<Type> arguments = new ArrayList<>();
        for (int left = source.getInt(); left > 0; left--) {
            arguments.add(type(source));
        }
        return new Type(
                kind, kind == Kind.CLASS || kind == Kind.USER_DEFINED ? name : kind.keyword(), nullable, arguments);
    }
}
