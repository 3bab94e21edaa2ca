package dev.tarn.connectors.excel;

/** The styles of a written workbook. A cell names one by its ordinal. */
enum CellStyle {
    PLAIN("General"),
    HEADER("General"),
    /** With no format, Excel shows one of twelve digits with an exponent. */
    INTEGER("0"),
    DATE("yyyy\\-mm\\-dd"),
    TIMESTAMP("yyyy\\-mm\\-dd\\ hh:mm:ss"),
    TIME("hh:mm:ss");

    private static final int FIRST_OWN_FORMAT = 164;

    private final String numberFormat;

    CellStyle(String numberFormat) {
        this.numberFormat = numberFormat;
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }

    private int formatId() {
        return numberFormat.equals("General") ? 0 : FIRST_OWN_FORMAT + index();
    }

    /** The content of the style sheet. Excel insists on a border and two fills. */
    static String definitions() {
        var formats = new StringBuilder();
        var styles = new StringBuilder();
        for (CellStyle style : values()) {
            if (style.formatId() > 0) {
                formats.append(
                        "<numFmt numFmtId=\"" + style.formatId() + "\" formatCode=\"" + style.numberFormat + "\"/>");
            }
            styles.append("<xf numFmtId=\"" + style.formatId() + "\" fontId=\"" + (style == HEADER ? 1 : 0)
                    + "\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>");
        }
        return """
                <numFmts>%s</numFmts>\
                <fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>\
                <fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
                <borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
                <cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
                <cellXfs>%s</cellXfs>\
                <cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>""".formatted(formats, styles);
    }
}
