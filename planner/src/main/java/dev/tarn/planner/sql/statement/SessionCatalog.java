package dev.tarn.planner.sql.statement;

import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.LoadHistory;
import dev.tarn.planner.catalog.StoredFile;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.table.Insertions;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The job's catalog, and beside it the session's temporary objects. */
final class SessionCatalog implements Catalog {
    private final Catalog stored;
    private final Optional<Supplier<Path>> folder;
    private final Map<CatalogKey, String> definitions;
    private final List<StoredFile> files;

    SessionCatalog(Catalog stored, SessionState session) {
        this.stored = stored;
        folder = session.folder();
        definitions = new LinkedHashMap<>(session.definitions());
        files = new ArrayList<>(session.files());
    }

    static boolean isTemporary(CatalogKey key) {
        return key.isWithin(CatalogKey.TEMPORARY);
    }

    SessionState leaving(ZoneId zone, CatalogKey schema) {
        return new SessionState(zone, schema, definitions, files, folder);
    }

    /** The outputs that write what the script has inserted. A temporary table's rows go to a plain file of the session's. */
    List<BoundScript.Output> outputsOf(Insertions insertions) {
        if (folder.isEmpty()) {
            insertions.discard(CatalogKey.TEMPORARY);
        }
        return insertions.outputs(this).stream().map(this::inPlace).toList();
    }

    private BoundScript.Output inPlace(BoundScript.Output output) {
        if (!(output.target() instanceof BoundScript.TableFiles table)
                || !isTemporary(table.owners().get(0))) {
            return output;
        }
        Path file = table.fileOf(0);
        add(new StoredFile(String.valueOf(file.getFileName()), table.owners().get(0), table.generation()));
        var target = new BoundScript.Files(new Location.Local(file), Optional.empty());
        return new BoundScript.Output(
                output.plan(),
                output.columns(),
                output.order(),
                target,
                ((Sink.Parts) output.sink()).file(),
                output.site());
    }

    @Override
    public boolean has(CatalogKey key) {
        return isTemporary(key) ? key.equals(CatalogKey.TEMPORARY) || definitions.containsKey(key) : stored.has(key);
    }

    @Override
    public Optional<String> definitionOf(CatalogKey key) {
        return isTemporary(key) ? Optional.ofNullable(definitions.get(key)) : stored.definitionOf(key);
    }

    @Override
    public List<CatalogKey> childrenOf(Optional<CatalogKey> parent) {
        return parent.equals(Optional.of(CatalogKey.TEMPORARY))
                ? List.copyOf(definitions.keySet())
                : stored.childrenOf(parent);
    }

    @Override
    public void define(CatalogKey key, String definition) {
        if (isTemporary(key)) {
            definitions.put(key, definition);
        } else {
            stored.define(key, definition);
        }
    }

    @Override
    public void claim(CatalogKey key) {
        if (!isTemporary(key)) {
            stored.claim(key);
        }
    }

    @Override
    public void drop(CatalogKey key) {
        if (isTemporary(key)) {
            empty(key);
            definitions.remove(key);
        } else {
            stored.drop(key);
        }
    }

    @Override
    public void empty(CatalogKey key) {
        if (isTemporary(key)) {
            files.removeIf(file -> file.owner().equals(key));
        } else {
            stored.empty(key);
        }
    }

    @Override
    public void guard(CatalogKey key) {
        if (!isTemporary(key)) {
            stored.guard(key);
        }
    }

    @Override
    public LoadHistory loads() {
        return stored.loads();
    }

    @Override
    public List<StoredFile> filesOf(CatalogKey key) {
        return isTemporary(key)
                ? files.stream().filter(file -> file.owner().equals(key)).toList()
                : stored.filesOf(key);
    }

    @Override
    public void add(StoredFile file) {
        if (isTemporary(file.owner())) {
            files.add(file);
        } else {
            stored.add(file);
        }
    }

    @Override
    public Path pathOf(StoredFile file) {
        return isTemporary(file.owner()) ? folderOf(file.owner()).resolve(file.path()) : stored.pathOf(file);
    }

    @Override
    public Path folderOf(CatalogKey owner) {
        return isTemporary(owner) ? folder.orElseThrow().get() : stored.folderOf(owner);
    }

    @Override
    public String newStem() {
        return stored.newStem();
    }
}
