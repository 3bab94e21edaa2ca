package dev.tarn.engine.files;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.engine.config.Locations;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.files.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.commons.io.function.IOSupplier;

/** What a job's settings let its script see. */
public record JobStorage(
        Locations locations,
        Places places,
        IOSupplier<Path> spooledInput,
        Runnable outputClaim,
        BiFunction<String, Location, LakeStorage> tables)
        implements Storage {
    /** For looking at files outside a job, which has no standard streams and reads no lake table. */
    public JobStorage(Locations locations, Places places) {
        this(
                locations,
                places,
                () -> {
                    throw new NoSuchFileException("-");
                },
                () -> {},
                (name, folder) -> {
                    throw new UnsupportedOperationException("only a job reads a table's log");
                });
    }

    @Override
    public Storage withNameEncoding(Charset encoding) {
        return new JobStorage(locations, places.withNameEncoding(encoding), spooledInput, outputClaim, tables);
    }

    @Override
    public LakeStorage tableAt(String name, Location folder) {
        return tables.apply(name, folder);
    }

    @Override
    public Place standardInput() throws IOException {
        return new OnDisk(spooledInput.get(), places);
    }

    @Override
    public void claimStandardOutput() {
        outputClaim.run();
    }

    @Override
    public Location resolve(String scriptPath) {
        return locations.resolve(scriptPath);
    }

    @Override
    public String spell(String sqlPath) {
        return locations.spell(sqlPath);
    }

    @Override
    public boolean hides(Location location) {
        return locations.fence().hides(location);
    }

    @Override
    public boolean reaches(Location folder) {
        return locations.reaches(folder);
    }

    @Override
    public boolean isTop(Location folder) throws IOException {
        return folder instanceof Location.Local local
                ? locations.holdsRoot(local.path())
                : ((Location.Remote) folder).key().isEmpty();
    }

    @Override
    public Optional<Place> at(Location location) throws IOException {
        return places.at(location);
    }

    @Override
    public Optional<Place> folderAt(Location location) throws IOException {
        return places.folderAt(location);
    }

    @Override
    public boolean exists(Location location) throws IOException {
        return places.exists(location);
    }

    @Override
    public InputFile describe(String name, String location) throws IOException {
        return places.stores().describe(name, location);
    }

    @Override
    public InputStream open(InputFile file) throws IOException {
        return places.stores().open(file, 0);
    }

    @Override
    public Set<String> databases() {
        return locations.settings().sources();
    }

    @Override
    public boolean isWritable(String database) {
        return places.stores().database(database).orElseThrow().writable();
    }

    @Override
    public DatabaseOutput.Table findTable(String database, TableName name) throws IOException {
        Stores stores = places.stores();
        return Connectors.databases().find(stores.database(database).orElseThrow(), name, stores::checkCancelled);
    }

    @Override
    public List<Field> columnsOf(String database, Format.Named format) throws IOException {
        Stores stores = places.stores();
        return ((DatabaseFormat) Connectors.input(format))
                .columns(stores.database(database).orElseThrow(), format, stores::checkCancelled);
    }
}
