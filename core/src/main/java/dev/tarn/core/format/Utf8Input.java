package dev.tarn.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.ReaderInputStream;

/** The start of a file as UTF-8 without a byte order mark. A mark decides the encoding, whatever the script says. */
public record Utf8Input(InputStream stream, int markBytes, boolean transcoded) {

    /** Longest first, since the mark of UTF-32LE starts with that of UTF-16LE. */
    private static final List<Map.Entry<String, String>> MARKS = List.of(
            Map.entry("fffe0000", "UTF-32LE"),
            Map.entry("0000feff", "UTF-32BE"),
            Map.entry("efbbbf", "UTF-8"),
            Map.entry("fffe", "UTF-16LE"),
            Map.entry("feff", "UTF-16BE"));

    /** The first bytes of something that is not text. */
    private record Packing(String start, String kind, Wording fix) {}

    private static final Wording UNPACKED_ONCE = Wording.of(
            "Unpack it first. Tarn undoes one layer of compression",
            Wording.onlyInUsql(", and only for an EXTRACT"),
            ".");
    private static final Wording EXCEL_READER = new Wording("Extractors.Excel()", "read_xlsx");

    private static final List<Packing> PACKINGS = List.of(
            new Packing("1f8b08", "gzip data", UNPACKED_ONCE),
            new Packing("28b52ffd", "zstd data", UNPACKED_ONCE),
            new Packing("fd377a58", "xz data", UNPACKED_ONCE),
            new Packing("50415231", "a Parquet file", new Wording("Use Extractors.Parquet().", "Use read_parquet.")),
            new Packing("4f626a01", "an Avro file", new Wording("Use Extractors.Avro().", "Use read_avro.")),
            new Packing(
                    "d0cf11e0",
                    "an old or encrypted workbook",
                    Wording.of("Save it as .xlsx with no password, and use ", EXCEL_READER, ".")),
            new Packing(
                    "504b0304",
                    "a zip archive or a workbook",
                    Wording.of("For a workbook, use ", EXCEL_READER, ". The name of an archive must end in .zip.")));

    private static final int LONGEST_MARK = 4;

    /** The signature of a tar archive, as POSIX and as GNU write it, ends its first bytes. */
    private static final List<String> TAR_SIGNATURES = List.of("ustar\0" + "00", "ustar  \0");

    private static final int TAR_SIGNATURE_END = 265;

    /** Refuses a file that is plainly not text, which would otherwise be all bad rows. */
    public static Utf8Input of(InputStream stored, Charset declared) throws IOException {
        byte[] first = stored.readNBytes(TAR_SIGNATURE_END);
        String start = HexFormat.of().formatHex(first, 0, Math.min(first.length, LONGEST_MARK));
        for (Packing packing : PACKINGS) {
            if (start.startsWith(packing.start())) {
                throw new UnreadableFile("it is " + packing.kind() + ", not text", packing.fix());
            }
        }
        if (first.length == TAR_SIGNATURE_END
                && TAR_SIGNATURES.stream().anyMatch(new String(first, ISO_8859_1)::endsWith)) {
            throw new UnreadableFile(
                    "it is a tar archive, not text",
                    "The name of an archive must end in .tar, .tar.gz or the like, and it must not lie in another.");
        }
        Optional<Map.Entry<String, String>> mark =
                MARKS.stream().filter(known -> start.startsWith(known.getKey())).findFirst();
        int markBytes = mark.map(found -> found.getKey().length() / 2).orElse(0);
        Charset charset = mark.map(found -> Charset.forName(found.getValue())).orElse(declared);
        if (mark.isEmpty() && charset.equals(UTF_8)) {
            refuseUtf16(first, 0, "utf-16");
            refuseUtf16(first, 1, "utf-16BE");
        }
        var rest = new PushbackInputStream(stored, TAR_SIGNATURE_END);
        rest.unread(first, markBytes, first.length - markBytes);
        if (charset.equals(UTF_8)) {
            return new Utf8Input(rest, markBytes, false);
        }
        CharsetDecoder decoder = charset.newDecoder()
                .replaceWith(Utf8.INVALID)
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        return new Utf8Input(
                ReaderInputStream.builder()
                        .setReader(new InputStreamReader(rest, decoder))
                        .setCharset(UTF_8)
                        .get(),
                markBytes,
                true);
    }

    /** Its digits, separators and line breaks are valid UTF-8, each beside a NUL. {@code low} is their place in a pair of bytes. */
    private static void refuseUtf16(byte[] first, int low, String name) throws UnreadableFile {
        int ascii = 0;
        for (int at = 0; at + 1 < first.length; at += 2) {
            if (first[at + 1 - low] == '\n' || (first[at] == 0 && first[at + 1] == 0)) {
                return;
            }
            ascii += first[at + 1 - low] == 0 ? 1 : 0;
        }
        if (ascii > 1 && 8 * ascii >= first.length) {
            throw new UnreadableFile(
                    "it seems to be UTF-16 with no byte order mark",
                    Wording.of(
                            "Add ",
                            Terms.encoding(name),
                            Wording.onlyInUsql(", or give tarn peek --encoding " + name),
                            "."));
        }
    }
}
