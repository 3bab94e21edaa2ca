package dev.tarn.core.format;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads files of one format, and binds their columns by name. */
public interface InputFormat extends Connector {
    /** How the names of its files usually end, such as {@code .jsonl}. */
    List<String> extensions();

    /** Whether vertices can read ranges of one uncompressed file. */
    boolean splits();

    /** Whether a range needs only the file's start besides itself, so that a compressed file can be split too. */
    default boolean streams() {
        return false;
    }

    /** Whether it can pass over rows that fail {@link Plan.Extract#bounds}. */
    default boolean usesBounds() {
        return false;
    }

    /** The same, with these arguments. */
    default boolean usesBounds(Format.Named format) {
        return usesBounds();
    }

    /** Whether it can give {@link Plan.Extract#subfields} without reading the rest of their structs. */
    default boolean readsSubfields() {
        return false;
    }

    /** Throws a {@link JobFailure} if the arguments do not suit the columns. */
    default void check(Format.Named format, List<Field> fields) {}

    /** What a file says of itself without its rows being read, if files of this format say anything. */
    default Optional<FileStatistics> statistics(Format.Named format, List<Field> fields, FileSource source)
            throws IOException {
        return Optional.empty();
    }

    /** Of those fields, by name, for which a file that Tarn wrote with them says what they range over. */
    default Map<String, ValueRange> ranges(Format.Named format, List<Field> fields, FileSource source)
            throws IOException {
        return Map.of();
    }

    /** Gives the rows of the scan's split, in order. */
    void read(Format.Named format, Scan scan) throws IOException;

    /** Whether a file that starts with these bytes is of this format, whatever its name. */
    default boolean recognises(byte[] start) {
        return false;
    }

    /** Whether each file declares its columns and their types, so that {@link #infer} reads no rows. */
    default boolean declaresColumns() {
        return false;
    }

    /** Whether its files hold rows of cells, to which {@link ReadOptions#table} applies. */
    default boolean holdsTables() {
        return false;
    }

    /** Says how the files can be read, with the arguments that are given already. */
    InferredSchema infer(Format.Named given, InferenceRequest request, FileSample files);
}
