package dev.tarn.planner.files;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files and databases that a script can name, as a binder looks at them. */
public interface Storage {
    /** Throws a {@link JobFailure} if the path leads nowhere that the script can reach. */
    Location resolve(String scriptPath);

    /** How {@link #resolve} is to be given a path of SQL's, in which every character stands for itself. */
    String spell(String sqlPath);

    /** The same, with another encoding for the names in archives that do not say theirs. */
    Storage withNameEncoding(Charset encoding);

    /** It can be read any number of times. Throws a {@link JobFailure} if the job has none. */
    Place standardInput() throws IOException;

    /** Throws a {@link JobFailure} if the job has no standard output. */
    void claimStandardOutput();

    /** Whether a pattern must pass over it. Throws a {@link JobFailure} if it lies out of the script's reach. */
    boolean hides(Location location);

    /** False if the job is confined, and the folder lies outside its root and its mounts. */
    boolean reaches(Location folder);

    /** Whether it is a whole bucket, the root or a folder above that, wherever its links lead. */
    boolean isTop(Location folder) throws IOException;

    /** Empty if nothing is there. */
    Optional<Place> at(Location location) throws IOException;

    /** A store has no folders, so there one is never missing, only empty. */
    Optional<Place> folderAt(Location location) throws IOException;

    /** Whether a file or a folder is there. */
    boolean exists(Location location) throws IOException;

    /** Describes the file as it is now. {@code name} is for messages. */
    InputFile describe(String name, String location) throws IOException;

    InputStream open(InputFile file) throws IOException;

    /** The files of the lake table in a folder, which the script calls {@code name}. */
    LakeStorage tableAt(String name, Location folder);

    Set<String> databases();

    /** Whether the settings let scripts write to that database. */
    boolean isWritable(String database);

    /** See {@link DatabaseOutput#find}. */
    DatabaseOutput.Table findTable(String database, TableName name) throws IOException;

    /** Asks one of the databases what a scan of it would give. */
    List<Field> columnsOf(String database, Format.Named format) throws IOException;
}
