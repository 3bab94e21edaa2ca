package dev.tarn.connectors.excel;

import dev.tarn.executor.format.UnreadableFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;

/**
 * What must be known of a sheet before its rows are read. It takes a pass of its own, since merges follow the cells.
 *
 * @param merges in the order of their first rows
 * @param uncomputed the formulas that no program has worked out, which the library does not tell from empty results
 */
record SheetNotes(List<CellRange> merges, Set<CellAddress> uncomputed) {
    static SheetNotes read(XMLStreamReader xml) throws XMLStreamException, UnreadableFile {
        List<CellRange> merges = new ArrayList<>();
        Set<CellAddress> uncomputed = new HashSet<>();
        while (xml.hasNext()) {
            String element = xml.next() == XMLStreamReader.START_ELEMENT ? xml.getLocalName() : "";
            if (element.equals("mergeCell")) {
                String cells = xml.getAttributeValue(null, "ref");
                CellRange.parse(cells).filter(range -> cells.contains(":")).ifPresent(merges::add);
            } else if (element.equals("c")) {
                String address = xml.getAttributeValue(null, "r");
                if (lacksResult(xml) && address != null) {
                    uncomputed.add(new CellAddress(address));
                }
            }
        }
        merges.sort(Comparator.comparingInt(CellRange::firstRow));
        return new SheetNotes(merges, uncomputed);
    }

    /** Reads through a cell. */
    private static boolean lacksResult(XMLStreamReader xml) throws XMLStreamException, UnreadableFile {
        String type = Objects.requireNonNullElse(xml.getAttributeValue(null, "t"), "n");
        if (type.equals("d")) {
            throw new UnreadableFile(
                    "it stores dates as ISO text, as Strict Open XML does", "Save it as an ordinary Excel Workbook.");
        }
        boolean formula = false;
        boolean result = !type.equals("n");
        while (xml.next() != XMLStreamReader.END_ELEMENT || !xml.getLocalName().equals("c")) {
            if (xml.isStartElement()) {
                formula |= xml.getLocalName().equals("f");
                result |= formula
                        && xml.getLocalName().equals("v")
                        && !xml.getElementText().isEmpty();
            }
        }
        return formula && !result;
    }
}
