package dev.tarn.planner.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One job's view of the stored databases. What a binder changes in it takes effect only if the job commits. */
public interface Catalog {
    boolean has(CatalogKey key);

    Optional<String> definitionOf(CatalogKey key);

    /** With no parent, the databases. */
    List<CatalogKey> childrenOf(Optional<CatalogKey> parent);

    /** Creates the object, or changes it. */
    void define(CatalogKey key, String definition);

    /** Says that the job must fail if another creates the object meanwhile, even alike. */
    void claim(CatalogKey key);

    /** Drops the object with all that is inside it. */
    void drop(CatalogKey key);

    /** Removes the files within the object. */
    void empty(CatalogKey key);

    /** Says that the job must fail if another changes the files within the object meanwhile. */
    void guard(CatalogKey key);

    LoadHistory loads();

    List<StoredFile> filesOf(CatalogKey key);

    void add(StoredFile file);

    Path pathOf(StoredFile file);

    /** Where a table's or an assembly's new files go. */
    Path folderOf(CatalogKey owner);

    /** A start for file names that no other file has. */
    String newStem();
}
