package dev.tarn.engine.catalog;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathValues;
import dev.tarn.engine.commit.Folders;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.LoadHistory;
import dev.tarn.planner.catalog.StoredFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One job's view of a root's catalog. It reads nothing until it is asked, and changes nothing until its {@link #changes} commit. */
public final class JobCatalog implements Catalog, AutoCloseable {
    static final String DATA = "data";

    private static final int LONGEST_FOLDER_NAME = 200;

    private final Path folder;
    private final CatalogDatabase database;
    private final UUID job;
    private final boolean runs;
    private final JobLoads loads;
    private final Set<CatalogKey> guarded = new HashSet<>();
    private final Set<CatalogKey> exclusive = new HashSet<>();
    private CatalogState base = CatalogState.EMPTY;
    private @Nullable CatalogState working;
    private @Nullable Lease lease;
    private int filesNamed;

    /** A job that {@code runs} keeps the files that it sees until it is closed. One that only compiles leaves no trace. */
    public JobCatalog(Path root, UUID job, boolean runs) {
        folder = root.toAbsolutePath().normalize().resolve(".tarn");
        database = new CatalogDatabase(folder.resolve("catalog.db"));
        this.job = job;
        this.runs = runs;
        loads = new JobLoads(root.toAbsolutePath().normalize(), table -> database.loadsOf(table, state().version()));
    }

    private CatalogState state() {
        if (working == null) {
            long version = database.version();
            // Nothing is deleted from a catalog that only allows reading, unless by its owner.
            if (runs && version > 0 && Files.isWritable(folder)) {
                takeLease(version);
            }
            base = version > 0 ? database.state() : CatalogState.EMPTY;
            working = base.copy();
        }
        return working;
    }

    private void takeLease(long version) {
        try {
            lease = lease == null ? new Lease(folder, job, version) : lease;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private JobFailure failure(IOException cause) {
        return JobFailure.io(
                "use the catalog in " + folder, cause, "Check that you may write there, and that the disk has room.");
    }

    @Override
    public boolean has(CatalogKey key) {
        return state().has(key);
    }

    @Override
    public Optional<String> definitionOf(CatalogKey key) {
        return Optional.ofNullable(state().definitions().get(key));
    }

    @Override
    public List<CatalogKey> childrenOf(Optional<CatalogKey> parent) {
        return state().definitions().keySet().stream()
                .filter(key -> key.parent().equals(parent))
                .toList();
    }

    @Override
    public void define(CatalogKey key, String definition) {
        state().definitions().put(key, definition);
    }

    @Override
    public void claim(CatalogKey key) {
        exclusive.add(key);
    }

    @Override
    public void drop(CatalogKey key) {
        empty(key);
        loads.forget(key);
        state().definitions().keySet().removeIf(other -> other.isWithin(key));
    }

    @Override
    public void empty(CatalogKey key) {
        guard(key);
        state().files().removeIf(file -> file.owner().isWithin(key));
    }

    /** The job then fails if another removes one of them meanwhile. */
    public void remove(Collection<Path> files) {
        Set<String> names = files.stream().map(file -> nameOf(file, folder)).collect(Collectors.toSet());
        state().files().removeIf(file -> names.contains(file.path()));
    }

    @Override
    public void guard(CatalogKey key) {
        guarded.add(key);
    }

    @Override
    public LoadHistory loads() {
        return loads;
    }

    @Override
    public List<StoredFile> filesOf(CatalogKey key) {
        return state().filesWithin(key);
    }

    @Override
    public void add(StoredFile file) {
        state().files().add(file);
    }

    public void add(Path file, CatalogKey owner, int generation, String ranges) {
        add(new StoredFile(nameOf(file, folder), owner, generation, ranges));
    }

    @Override
    public Path pathOf(StoredFile file) {
        return resolve(file.path(), folder);
    }

    static String nameOf(Path file, Path folder) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** A catalog may come from anywhere, and Tarn deletes what it lists. */
    static Path resolve(String name, Path folder) {
        Path file = folder.resolve(name).normalize();
        if (!file.startsWith(folder.resolve(DATA))) {
            throw JobFailure.system(
                    "The catalog is damaged: it lists " + Excerpts.quote(name) + ".", "Restore .tarn from a backup.");
        }
        return file;
    }

    @Override
    public Path folderOf(CatalogKey owner) {
        String name = PathValues.escape(owner.toString());
        return folder.resolve(DATA).resolve(name.substring(0, Math.min(name.length(), LONGEST_FOLDER_NAME)));
    }

    @Override
    public String newStem() {
        return job + "-" + filesNamed++;
    }

    /** Must come before the job writes in one of the catalog's folders. */
    public void prepare(Path dataFolder) {
        takeLease(base.version());
        try {
            Folders.createDurably(dataFolder);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Empty if the job changed nothing. Its files must be on disk by the time of the commit. */
    public Optional<Transaction.Decision> changes() {
        CatalogState mine = working;
        LoadChanges loaded = loads.changes();
        if (mine == null || (mine.equals(base) && !changesHistory(loaded))) {
            return Optional.empty();
        }
        return Optional.of(new Transaction.Decision(database.file(), lastStep -> {
            takeLease(base.version());
            database.commit(job, new Merge(base, mine, guarded, exclusive)::into, loaded, lastStep);
        }));
    }

    /** A table may have loaded files and have no rows. */
    private boolean changesHistory(LoadChanges loaded) {
        return !loaded.loads().isEmpty()
                || base.definitions().keySet().stream()
                        .filter(key -> key.kind() == ObjectKind.TABLE
                                && loaded.forgotten().stream().anyMatch(key::isWithin))
                        .anyMatch(table ->
                                !database.loadsOf(table, base.version()).isEmpty());
    }

    @Override
    public void close() {
        try {
            if (lease != null) {
                lease.release(database);
            }
        } catch (IOException | JobFailure e) {
            // The job's outcome stands, and the next job that ends tries again.
        }
    }
}
