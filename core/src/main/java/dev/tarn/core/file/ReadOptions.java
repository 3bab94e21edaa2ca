package dev.tarn.core.file;

import dev.tarn.core.type.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a file start, and what becomes of bad ones.
 *
 * @param silent whether bad rows are dropped and bad values become null
 * @param rejects names the output that takes the bad rows; empty if there is none
 * @param culture the one that the settings give to all extractors, which settles the order of day and month; or empty
 * @param assumptions present if the columns were inferred from a sample
 */
public record ReadOptions(
        int skipRows,
        Header header,
        boolean silent,
        String rejects,
        String culture,
        TableOptions table,
        MissingColumns missingColumns,
        @Nullable Assumptions assumptions) {
    public enum Header {
        NONE,
        WITH_GIVEN_DELIMITER,
        WITH_ANY_DELIMITER
    }

    /** What a nullable column is in a file that lacks it. */
    public enum MissingColumns {
        ERROR,
        /** Null, as long as some file has it. */
        NULL_IN_SOME,
        /** Null, where the files that have it may not be among those that are read. */
        NULL
    }

    /** It is no path, so the rows that are rejected to it are only dropped. */
    public static final String NOWHERE = "\0";

    public static final ReadOptions STRICT =
            new ReadOptions(0, Header.NONE, false, "", "", TableOptions.NONE, MissingColumns.ERROR, null);

    public ReadOptions withRejects(String output) {
        return new ReadOptions(skipRows, header, silent, output, culture, table, missingColumns, assumptions);
    }

    public ReadOptions withCulture(String name) {
        return new ReadOptions(skipRows, header, silent, rejects, name, table, missingColumns, assumptions);
    }

    public ReadOptions with(Header found, TableOptions other) {
        return new ReadOptions(skipRows, found, silent, rejects, culture, other, missingColumns, assumptions);
    }

    public ReadOptions with(MissingColumns other) {
        return new ReadOptions(skipRows, header, silent, rejects, culture, table, other, assumptions);
    }

    public ReadOptions assuming(@Nullable Assumptions sampled) {
        return new ReadOptions(skipRows, header, silent, rejects, culture, table, missingColumns, sampled);
    }

    /** For columns that go by position, whatever a header calls them. */
    public ReadOptions skippingHeader() {
        return header == Header.NONE
                ? this
                : new ReadOptions(
                        skipRows + 1,
                        Header.NONE,
                        silent,
                        rejects,
                        culture,
                        table.skippingHeader(),
                        missingColumns,
                        assumptions);
    }

    /** For some of the files that these options were given for. */
    public ReadOptions forFewerFiles() {
        return missingColumns == MissingColumns.NULL_IN_SOME ? with(MissingColumns.NULL) : this;
    }

    public boolean hasRejects() {
        return !rejects.isEmpty();
    }

    /** If so, every declared column is checked, so that which rows survive never depends on the query. */
    public boolean survivesBadRows() {
        return silent || hasRejects();
    }

    public boolean mayLack(Field column) {
        return missingColumns != MissingColumns.ERROR && column.type().nullable();
    }
}
