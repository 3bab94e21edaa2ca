package dev.tarn.connectors.samples;

import dev.tarn.api.Extractor;
import dev.tarn.api.RowWriter;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Streams a row for each element of one name. An element within it fills the column that it is mapped to, or that has its name. */
public final class XmlExtractor implements Extractor {
    private final String rowPath;
    private final Map<String, String> columnPaths;

    public XmlExtractor(String rowPath, Map<String, String> columnPaths) {
        this.rowPath = rowPath;
        this.columnPaths = columnPaths;
    }

    @Override
    public void extract(String file, InputStream content, RowWriter out) throws XMLStreamException {
        XmlRecords.requireStrings(out);
        XMLStreamReader reader = XmlRecords.open(content);
        boolean inRow = false;
        while (reader.hasNext()) {
            reader.next();
            String name = reader.hasName() ? reader.getLocalName() : "";
            if (reader.isStartElement()
                    && inRow
                    && (columnPaths.containsKey(name) || out.columns().contains(name))) {
                out.set(Objects.requireNonNullElse(columnPaths.get(name), name), XmlRecords.innerXml(reader));
            } else if (name.equals(rowPath)) {
                if (inRow && reader.isEndElement()) {
                    out.emit();
                }
                inRow = reader.isStartElement();
            }
        }
    }
}
