package dev.tarn.connectors.store;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.store.Database;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreSettings;
import dev.tarn.core.store.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** One job's way to all files: those of this machine, and those in stores, whose code is loaded when it is first needed. */
public final class Stores implements Store {
    private static final int ATTEMPTS_IN_HASTE = 3;

    private final StoreSettings settings;
    private final BooleanSupplier cancelled;
    private final int mostAttempts;
    private final Map<String, AtomicBoolean> answered;
    private final Map<Location, ChunkChecksums> downloadedWhole = new ConcurrentHashMap<>();
    private final LocalStore local = new LocalStore();

    public Stores(StoreSettings settings, BooleanSupplier cancelled) {
        this(settings, cancelled, Integer.MAX_VALUE, new ConcurrentHashMap<>());
    }

    private Stores(
            StoreSettings settings, BooleanSupplier cancelled, int mostAttempts, Map<String, AtomicBoolean> answered) {
        this.answered = answered;
        this.settings = settings;
        this.cancelled = cancelled;
        this.mostAttempts = mostAttempts;
    }

    /** For work that must end once it has begun. */
    public Stores uncancellable() {
        return new Stores(settings, () -> false, mostAttempts, answered);
    }

    /** For tidying, which a later run tries again, and which must not hold this one up. */
    public Stores inHaste() {
        return new Stores(settings, () -> false, ATTEMPTS_IN_HASTE, answered);
    }

    public StoreClient clientOf(Location.Remote location) throws IOException {
        String store = location.store();
        return new StoreClient(
                settings.connect(store),
                Math.min(mostAttempts, settings.optionsOf(store).attempts()),
                cancelled,
                answered.computeIfAbsent(store, unused -> new AtomicBoolean()));
    }

    public void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    /** Empty if there is no such object. */
    public Optional<StoredObject> find(Location.Remote location) throws IOException {
        StoreClient client = clientOf(location);
        return client.call(() -> client.files().find(location.key()));
    }

    @Override
    public InputFile describe(String name, String location) throws IOException {
        return Location.parse(location) instanceof Location.Remote remote
                ? find(remote)
                        .orElseThrow(() -> new NoSuchFileException(remote.toString()))
                        .asInput(name, remote)
                : local.describe(name, location);
    }

    @Override
    public InputStream open(InputFile file, long offset) throws IOException {
        long end = Extent.in(file, 0, 0).end();
        return open(file, new Extent(offset, offset, end), Downloads.unaccounted());
    }

    @Override
    public InputStream open(InputFile file, Extent extent, Downloads downloads) throws IOException {
        if (!(Location.parse(file.location()) instanceof Location.Remote remote)) {
            return local.open(file, extent.from());
        }
        var source = new PinnedObject(clientOf(remote), remote.key(), file.version());
        if (file.access() == InputFile.Access.ANYWHERE) {
            return new RangedDownload(source, extent, downloads);
        }
        ChunkChecksums checksums = downloadedWhole.computeIfAbsent(remote, unused -> new ChunkChecksums());
        return downloads
                .takeUp(remote.key())
                .orElseGet(() -> new WholeDownload(source, checksums, downloads))
                .from(extent.from());
    }

    @Override
    public Optional<OpenFile> openLocal(InputFile file) throws IOException {
        return file.isRemote() ? Optional.empty() : local.openLocal(file);
    }

    @Override
    public Optional<Database> database(String name) {
        return Optional.ofNullable(settings.databases().get(name));
    }
}
