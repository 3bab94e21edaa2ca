package dev.tarn.cluster.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.result.OperatorWork;
import dev.tarn.core.result.VertexResult;
import dev.tarn.engine.segment.Manifest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** A target for {@code fuzz/run}: a frame with a true checksum is refused, or survives another trip unchanged. */
public final class EnvelopeFuzzer {
    private EnvelopeFuzzer() {}

    /** Writes seeds to a folder. */
    public static void main(String[] folder) throws IOException {
        for (Message message : List.of(
                new Message.Hello("1", "nonce"),
                new Message.Join(new Address("worker", 1), 2, 2, 1 << 30),
                new Message.Run(1, 2, 3, 0, 0, VertexInput.Split.whole(new InputFile("a.csv", "/a.csv", 9, "1"))),
                new Message.Ran(
                        new VertexResult(List.of(new OperatorWork(1, 1)), 1, List.of(), List.of(), null, null, 0),
                        Manifest.NONE,
                        0),
                new Message.Kept(Map.of(1, 2L)))) {
            ByteBuf frame = new Envelope(Envelope.Role.REQUEST, 1, new Frame(message, Bytes.of("body"))).encode();
            Files.write(
                    Path.of(folder[0], message.getClass().getSimpleName()),
                    ByteBufUtil.getBytes(frame, Integer.BYTES, frame.readableBytes() - 2 * Integer.BYTES));
        }
    }

    /** Jazzer's watch on {@code Unsafe} fails in Netty's queues. */
    public static void fuzzerInitialize() {
        System.setProperty("io.netty.noUnsafe", "true");
    }

    public static void fuzzerTestOneInput(byte[] fields) throws IOException {
        var crc = new CRC32C();
        crc.update(fields);
        Envelope first;
        try {
            first = Envelope.decode(Unpooled.buffer().writeBytes(fields).writeInt((int) crc.getValue()));
        } catch (IOException refused) {
            return;
        }
        Envelope second = Envelope.decode(first.encode().skipBytes(Integer.BYTES));
        assertThat(second.role()).isEqualTo(first.role());
        assertThat(second.call()).isEqualTo(first.call());
        assertThat(second.frame().message()).isEqualTo(first.frame().message());
        assertThat(second.frame().body()).hasToString(first.frame().body().toString());
    }
}
