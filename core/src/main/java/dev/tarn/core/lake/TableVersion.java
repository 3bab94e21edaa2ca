package dev.tarn.core.lake;

/** The state in which a table is read. */
public sealed interface TableVersion {
    record Current() implements TableVersion {}

    /** Delta's version, or the id of Iceberg's snapshot. */
    record Numbered(long number) implements TableVersion {}

    record AsOf(long epochMillis) implements TableVersion {}

    /** One of Iceberg's branches or tags. */
    record Reference(String name) implements TableVersion {}

    /** The current snapshot in one of the files of Iceberg's {@code metadata} folder. */
    record MetadataFile(String name, TableVersion inIt) implements TableVersion {}
}
