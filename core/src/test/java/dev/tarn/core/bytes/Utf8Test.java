package dev.tarn.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class Utf8Test {
    /** Those at which the rules for a sequence change. */
    private static final int[] EDGES = {
        0, 'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1,
        0xF4, 0xF5, 0xFF
    };

    private static final List<String> CHARACTERS = List.of("a", "bcdefghij", "é", "я", "€", "ก", "한", "😀");

    @Test
    void takesWhatTheJdkDecodes() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 200_000; trial++) {
            var text = new Bytes().appendByte(0xFF);
            int kinds = 1 + random.nextInt(CHARACTERS.size());
            for (int left = random.nextInt(12); left > 0; left--) {
                if (random.nextInt(8) == 0) {
                    random.ints(1 + random.nextInt(4), 0, EDGES.length).forEach(edge -> text.appendByte(EDGES[edge]));
                } else {
                    text.append(CHARACTERS.get(random.nextInt(kinds)));
                }
            }
            int end = text.length();
            byte[] bytes = text.appendByte(0x80).array();
            boolean decodes = !UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, 1, end - 1), CharBuffer.allocate(end), true)
                    .isError();
            assertEquals(
                    decodes, Utf8.isValid(bytes, 1, end), () -> HexFormat.of().formatHex(bytes, 1, end));
        }
    }
}
