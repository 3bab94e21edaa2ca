package dev.tarn.dotnet.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/** Reads C# as Visual Studio may have saved it: in UTF-8, in UTF-16 with its mark, or in Windows' Western code page. */
public final class SourceText {
    private SourceText() {}

    public static String read(Path file) throws IOException {
        try (var in = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            byte[] content = in.readAllBytes();
            try {
                return Charsets.toCharset(in.getBOMCharsetName(), UTF_8)
                        .newDecoder()
                        .decode(ByteBuffer.wrap(content))
                        .toString();
            } catch (CharacterCodingException e) {
                return new String(content, Charset.forName("windows-1252"));
            }
        }
    }
}
