package dev.tarn.connectors.excel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows of a range that hold anything, with each merged cell's value in all the cells that it covers. */
final class SheetRows implements AutoCloseable {
    private final List<CellRange> merges;
    private final StoredRows stored;
    private final CellRange range;
    private final List<Merge> openMerges = new ArrayList<>();
    private int mergesOpened;
    private boolean foundRow;
    private Row current = new Row(-1, List.of());

    private record Merge(CellRange range, CellValue value) {}

    /** The cells start at the range's first column, and end with the last that is filled. */
    record Row(int index, List<CellValue> cells) {
        CellValue cell(int column) {
            return column < cells.size() ? cells.get(column) : CellValue.EMPTY;
        }

        /** A merged cell has its text only where it starts. */
        List<String> names() {
            return IntStream.range(0, cells.size())
                    .mapToObj(column -> column > 0 && cell(column).equals(cell(column - 1))
                            ? ""
                            : cell(column).text())
                    .toList();
        }

        long distinctCells() {
            return names().stream().filter(name -> !name.isEmpty()).count();
        }

        String asCsv() {
            return cells.stream()
                    .map(CellValue::text)
                    .map(text -> text.matches("[^,\"\r\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"')
                    .collect(Collectors.joining(","));
        }
    }

    SheetRows(List<CellRange> merges, StoredRows stored, CellRange range) {
        this.merges = merges;
        this.stored = stored;
        this.range = range;
    }

    boolean advance() throws IOException {
        return Workbook.reading(() -> {
            while (current.index() < range.lastRow() && stored.advance()) {
                int index = stored.index();
                List<CellValue> cells = stored.readCells();
                boolean blank = cells.stream().allMatch(CellValue::isBlank);
                fillMerges(index, cells);
                current = new Row(index, inRange(cells));
                if (!blank && !current.cells().isEmpty() && range.firstRow() <= index && index <= range.lastRow()) {
                    foundRow = true;
                    return true;
                }
            }
            return false;
        });
    }

    Row current() {
        return current;
    }

    boolean foundRow() {
        return foundRow;
    }

    private void fillMerges(int index, List<CellValue> cells) {
        for (; mergesOpened < merges.size() && merges.get(mergesOpened).firstRow() <= index; mergesOpened++) {
            CellRange merge = merges.get(mergesOpened);
            if (merge.firstRow() == index && merge.firstColumn() < cells.size()) {
                openMerges.add(new Merge(merge, cells.get(merge.firstColumn())));
            }
        }
        openMerges.removeIf(merge -> merge.range().lastRow() < index);
        for (Merge merge : openMerges) {
            int end = merge.range().lastColumn() + 1;
            cells.addAll(Collections.nCopies(Math.max(0, end - cells.size()), CellValue.EMPTY));
            Collections.fill(cells.subList(merge.range().firstColumn(), end), merge.value());
        }
    }

    private List<CellValue> inRange(List<CellValue> cells) {
        int end = Math.min(cells.size() - 1, range.lastColumn()) + 1;
        while (end > range.firstColumn() && cells.get(end - 1).isBlank()) {
            end--;
        }
        return cells.subList(Math.min(end, range.firstColumn()), end);
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }
}
