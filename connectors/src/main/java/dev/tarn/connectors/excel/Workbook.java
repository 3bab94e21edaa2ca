package dev.tarn.connectors.excel;

import dev.tarn.executor.format.UnreadableFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An open workbook. Whatever the library makes of a broken one comes out as an {@link UnreadableFile}. */
final class Workbook implements Closeable {
    private final Parts parts;
    private final ReadableWorkbook cells;

    interface Reading<T> {
        T get() throws IOException, XMLStreamException;
    }

    Workbook(Path file) throws IOException {
        parts = Parts.open(file);
        try {
            cells = reading(() -> {
                parts.verify();
                return new ReadableWorkbook(file.toFile(), new ReadingOptions(parts.hasStyles(), false));
            });
        } catch (IOException e) {
            parts.close();
            throw e;
        }
    }

    static <T> T reading(Reading<T> work) throws IOException {
        try {
            return work.get();
        } catch (UnreadableFile | FileSystemException e) {
            throw e;
        } catch (IOException
                | XMLStreamException
                | ExcelReaderException
                | IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException
                | NullPointerException e) {
            throw UnreadableFile.damaged(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(null));
        }
    }

    List<String> sheetNames() {
        return cells.getSheets().map(Sheet::getName).toList();
    }

    String firstVisibleSheet() throws UnreadableFile {
        return cells.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .map(Sheet::getName)
                .findFirst()
                .orElseThrow(() -> new UnreadableFile("it has no visible sheet", "Name a sheet."));
    }

    SheetRows open(String name, CellRange range) throws IOException {
        Sheet sheet = cells.findSheet(name).orElseThrow();
        return reading(() -> new SheetRows(parts.notesOn(sheet.getId()), sheet.openStream(), range));
    }

    @Override
    public void close() throws IOException {
        try (parts) {
            cells.close();
        }
    }
}
