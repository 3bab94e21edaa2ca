package dev.tarn.connectors.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;
import org.apache.parquet.format.Encoding;

/** A page's header. The numbers are those of the fields of {@code PageHeader} and its parts in parquet.thrift. */
final class Page {
    enum Form {
        DICTIONARY,
        DATA,
        /** Its levels come first, with no lengths before them, and are never compressed. */
        DATA_V2,
        OTHER
    }

    Form form = Form.OTHER;
    int length = -1;
    int storedLength = -1;
    OptionalInt checksum = OptionalInt.empty();
    int entries = -1;
    Encoding encoding = Encoding.PLAIN;
    Encoding repetitionEncoding = Encoding.RLE;
    Encoding definitionEncoding = Encoding.RLE;
    int repetitionBytes;
    int definitionBytes;
    boolean isCompressed = true;

    Page(InputStream in) throws IOException {
        for (var header = new CompactStruct(CompactInput.ofPageHeader(in)); header.next(); ) {
            switch (header.id()) {
                case 2 -> length = header.readInt();
                case 3 -> storedLength = header.readInt();
                case 4 -> checksum = OptionalInt.of(header.readInt());
                case 5 -> readData(header.readStruct());
                case 7 -> readDictionary(header.readStruct());
                case 8 -> readDataV2(header.readStruct());
                default -> header.skip();
            }
        }
    }

    private void readDictionary(CompactStruct part) throws IOException {
        form = Form.DICTIONARY;
        while (part.next()) {
            if (part.id() == 1) {
                entries = part.readInt();
            } else {
                part.skip();
            }
        }
    }

    private void readData(CompactStruct part) throws IOException {
        form = Form.DATA;
        while (part.next()) {
            switch (part.id()) {
                case 1 -> entries = part.readInt();
                case 2 -> encoding = part.readEnum(Encoding::findByValue);
                case 3 -> definitionEncoding = part.readEnum(Encoding::findByValue);
                case 4 -> repetitionEncoding = part.readEnum(Encoding::findByValue);
                default -> part.skip();
            }
        }
    }

    private void readDataV2(CompactStruct part) throws IOException {
        form = Form.DATA_V2;
        while (part.next()) {
            switch (part.id()) {
                case 1 -> entries = part.readInt();
                case 4 -> encoding = part.readEnum(Encoding::findByValue);
                case 5 -> definitionBytes = part.readInt();
                case 6 -> repetitionBytes = part.readInt();
                case 7 -> isCompressed = part.readBoolean();
                default -> part.skip();
            }
        }
    }
}
