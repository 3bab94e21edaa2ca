package dev.tarn.connectors.excel;

import dev.tarn.connectors.output.Piece;
import dev.tarn.connectors.output.ZipFrame;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.Layout;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A workbook, as in ECMA-376. Its sheet is the archive's last entry, of which each piece is a deflated run of rows. Rows need
 * no numbers and strings no shared table, so a vertex need not know of any other's.
 */
final class WorkbookLayout implements Layout {
    private static final String XML = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    private static final String OPEN_XML = "http://schemas.openxmlformats.org/";
    private static final String MAIN = " xmlns=\"" + OPEN_XML + "spreadsheetml/2006/main\"";
    private static final String RELATIONS = OPEN_XML + "officeDocument/2006/relationships";
    private static final String SHEET = "xl/worksheets/sheet1.xml";
    private static final int MOST_ROWS = 1 << 20;
    private static final int WIDEST_COLUMN = 60;

    private final Sink.File file;
    private final String sheet;
    private final boolean hasHeader;
    private final long created = System.currentTimeMillis();

    WorkbookLayout(Sink.File file, String sheet, boolean hasHeader) {
        this.file = file;
        this.sheet = sheet;
        this.hasHeader = hasHeader;
    }

    @Override
    public String extension() {
        return ".xlsx";
    }

    @Override
    public Bytes head() {
        Bytes start = startOfSheet();
        ZipFrame.pack(start);
        return newArchive().head().append(start);
    }

    private Bytes startOfSheet() {
        Bytes xml = Bytes.of(XML + "<worksheet" + MAIN + ">");
        if (hasHeader) {
            xml.append(
                    "<sheetViews><sheetView workbookViewId=\"0\">"
                            + "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews>");
        }
        xml.append("<cols>");
        for (int column = 1; column <= file.columns().size(); column++) {
            xml.append("<col min=\"" + column + "\" max=\"" + column + "\" width=\""
                    + widthOf(file.columns().get(column - 1)) + "\" customWidth=\"1\"/>");
        }
        xml.append("</cols><sheetData>");
        if (hasHeader) {
            xml.append("<row>");
            var cells = new Cells(xml);
            file.columns().forEach(column -> cells.text(column.name(), CellStyle.HEADER, column));
            xml.append("</row>");
        }
        return xml;
    }

    /** Excel shows only hashes for a date that does not fit. */
    private static int widthOf(Field column) {
        int forValues = switch (column.type().kind()) {
            case DATE_TIME, TIMESTAMP, TIMESTAMP_TZ, STRING -> 20;
            case LONG, ULONG, DECIMAL, SHORT_DECIMAL, LONG_DECIMAL -> 17;
            default -> 12;
        };
        return Math.min(WIDEST_COLUMN, Math.max(forValues, column.name().length() + 2));
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        return new Encoder() {
            private final Bytes xml = new Bytes();
            private final RowEncoder rows = new RowEncoder(file, xml);
            private int rowsInPiece;
            private long rowsInFile;

            @Override
            public void append(Batch batch, int from, int to) {
                // Only the tail can count all vertices' rows, but there is no use in waiting for it.
                rowsInFile += to - from;
                checkFit(rowsInFile);
                for (int row = from; row < to; row++) {
                    rows.append(batch, row);
                    rowsInPiece++;
                    if (xml.length() >= PIECE_BYTES) {
                        endPiece();
                    }
                }
            }

            private void endPiece() {
                if (rowsInPiece > 0) {
                    Piece.Summary packed = ZipFrame.pack(xml);
                    var note = new Bytes();
                    IntStream.of(packed.storedBytes(), packed.contentBytes(), packed.contentCrc(), rowsInPiece)
                            .forEach(number -> note.appendWord(number, Integer.BYTES));
                    pieces.write(xml, note);
                    rowsInPiece = 0;
                }
            }

            @Override
            public void flush() {
                endPiece();
                rowsInFile = 0;
            }
        };
    }

    private void checkFit(long rows) {
        if (rows + (hasHeader ? 1 : 0) > MOST_ROWS) {
            throw JobFailure.user(
                    file.name() + " would have more than the " + String.format(Locale.ROOT, "%,d", MOST_ROWS)
                            + " rows that a sheet holds.",
                    "Write fewer rows, partition them into several workbooks, or write CSV or Parquet.");
        }
    }

    @Override
    public Bytes tail(List<Placed> pieces) {
        ZipFrame archive = newArchive();
        archive.add(ZipFrame.pack(startOfSheet()));
        long rows = 0;
        for (Placed piece : pieces) {
            ByteBuffer note = ByteBuffer.wrap(piece.note().array()).order(ByteOrder.LITTLE_ENDIAN);
            archive.add(new Piece.Summary(note.getInt(), note.getInt(), note.getInt(), piece.note()));
            rows += note.getInt();
        }
        checkFit(rows);
        Bytes end = Bytes.of("</sheetData></worksheet>");
        archive.add(ZipFrame.pack(end));
        return end.append(archive.tail());
    }

    private ZipFrame newArchive() {
        String types = XML + "<Types xmlns=\"" + OPEN_XML + "package/2006/content-types\">"
                + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                + typeOf("xl/workbook.xml", "sheet.main") + typeOf("xl/styles.xml", "styles")
                + typeOf(SHEET, "worksheet") + "</Types>";
        String workbook = XML + "<workbook" + MAIN + " xmlns:r=\"" + RELATIONS
                + "\"><bookViews><workbookView/></bookViews><sheets><sheet name=\"" + Cells.escaped(sheet)
                + "\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>";
        return new ZipFrame(
                List.of(
                        Map.entry("[Content_Types].xml", types),
                        Map.entry("_rels/.rels", relations(relation("officeDocument", "xl/workbook.xml"))),
                        Map.entry("xl/workbook.xml", workbook),
                        Map.entry(
                                "xl/_rels/workbook.xml.rels",
                                relations(relation("worksheet", "worksheets/sheet1.xml")
                                        + relation("styles", "styles.xml"))),
                        Map.entry(
                                "xl/styles.xml",
                                XML + "<styleSheet" + MAIN + ">" + CellStyle.definitions() + "</styleSheet>")),
                SHEET,
                created);
    }

    private static String typeOf(String part, String type) {
        return "<Override PartName=\"/" + part
                + "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + type + "+xml\"/>";
    }

    private static String relations(String each) {
        return XML + "<Relationships xmlns=\"" + OPEN_XML + "package/2006/relationships\">" + each + "</Relationships>";
    }

    private static String relation(String type, String target) {
        return "<Relationship Id=\"" + type + "\" Type=\"" + RELATIONS + "/" + type + "\" Target=\"" + target + "\"/>";
    }
}
