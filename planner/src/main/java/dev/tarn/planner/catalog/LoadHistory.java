package dev.tarn.planner.catalog;

import java.util.Optional;

/** Which files {@code COPY INTO} has loaded into each table. A file is known by its location, and its content by a version. */
public interface LoadHistory {
    /** Empty unless the table has loaded the file. */
    Optional<String> versionOf(CatalogKey table, String location);

    /** The job then fails if another records the file meanwhile. */
    void record(CatalogKey table, String location, String version);

    /** Of all the tables within the object. */
    void forget(CatalogKey scope);

    void copy(CatalogKey fromTable, CatalogKey toTable);
}
