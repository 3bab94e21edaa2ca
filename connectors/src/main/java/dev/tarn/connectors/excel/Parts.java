package dev.tarn.connectors.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.tarn.executor.format.UnreadableFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** A workbook as a zip archive of XML parts, for what the library does not look at: checksums and {@link SheetNotes}. */
record Parts(ZipFile zip) implements Closeable {
    private static final Pattern WORKBOOK_RELATIONS = Pattern.compile("(?i)(.*/|)_rels/workbook[^/]*\\.xml\\.rels");

    static Parts open(Path file) throws IOException {
        ZipFile zip;
        try {
            zip = ZipFile.builder().setPath(file).get();
        } catch (IOException e) {
            throw notAWorkbook();
        }
        return new Parts(zip);
    }

    private static UnreadableFile notAWorkbook() {
        return new UnreadableFile(
                "it is truncated, encrypted or not an .xlsx workbook",
                "Save it from Excel as .xlsx with no password. Tarn does not read .xls, .xlsb or .ods.");
    }

    private List<ZipArchiveEntry> entries() {
        return Collections.list(zip.getEntries());
    }

    void verify() throws IOException {
        relations();
        for (ZipArchiveEntry entry : entries()) {
            try (var content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                content.transferTo(OutputStream.nullOutputStream());
                if (content.getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("its checksum is wrong");
                }
            }
        }
    }

    boolean hasStyles() {
        return entries().stream().anyMatch(entry -> entry.getName().matches("(?i)(.*/)?styles[^/]*\\.xml"));
    }

    private Matcher relations() throws UnreadableFile {
        return entries().stream()
                .map(entry -> WORKBOOK_RELATIONS.matcher(entry.getName()))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(Parts::notAWorkbook);
    }

    /** The id is that of the workbook's relationship to the sheet. */
    SheetNotes notesOn(String sheetId) throws IOException, XMLStreamException {
        Matcher relations = relations();
        try (InputStream list = open(relations.group())) {
            XMLStreamReader xml = parse(list);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamReader.START_ELEMENT && sheetId.equals(xml.getAttributeValue(null, "Id"))) {
                    String target = xml.getAttributeValue(null, "Target");
                    try (InputStream sheet =
                            open(target.startsWith("/") ? target.substring(1) : relations.group(1) + target)) {
                        return SheetNotes.read(parse(sheet));
                    }
                }
            }
        }
        throw new ZipException("a sheet is missing");
    }

    private InputStream open(String name) throws IOException {
        return zip.getInputStream(entries().stream()
                .filter(entry -> entry.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new ZipException(name + " is missing")));
    }

    private static XMLStreamReader parse(InputStream part) throws XMLStreamException {
        var factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return factory.createXMLStreamReader(part);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
