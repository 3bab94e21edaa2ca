package dev.tarn.planner.catalog;

/**
 * A file of rows or of code.
 *
 * @param path under the catalog's folder, with forward slashes
 * @param owner a table, a partition or an assembly
 * @param generation of the table's columns when it was written
 * @param ranges of its columns, as {@link StoredRanges} spells them, or empty
 */
public record StoredFile(String path, CatalogKey owner, int generation, String ranges) {
    public StoredFile(String path, CatalogKey owner, int generation) {
        this(path, owner, generation, "");
    }

    public StoredFile ownedBy(CatalogKey other) {
        return new StoredFile(path, other, generation, ranges);
    }
}
