package dev.tarn.planner.files;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.PathValues;
import dev.tarn.core.store.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A file, a folder, or a place inside an archive. */
public interface Place {
    Pattern ARCHIVE_NAME = Pattern.compile("(?is).*\\.(zip|tar|tar\\.(gz|zst|bz2|xz)|tgz|tzst|tbz2?|txz)");

    Pattern DOCUMENT_NAME = Pattern.compile(
            "(?i)(read[ _-]?me|licen[cs]e|copying|notice|changelog|manifest)\\b.*|.*\\.(md|pdf|docx?|html?|png|jpe?g|crc|md5|sha\\d+)");

    /** What a script can ask about a file. A web server may not tell. */
    record Facts(Optional<Long> size, Optional<Instant> created, Optional<Instant> modified) {}

    /** Where an entry lies: its archive, and the folders from the top of that down to it. */
    record Archived(Place archive, List<String> folders) {}

    /** That of the archive, for a place inside one. */
    Location location();

    default String name() {
        return location().name();
    }

    /** In the order of their names. It may leave out those whose names do not start with {@code prefix}. */
    List<Place> children(String prefix) throws IOException;

    /** Whether it is a file in its store, as an archive is too, or an archive's entry. */
    boolean hasBytes() throws IOException;

    default boolean isArchive() throws IOException {
        return isArchiveName(name()) && hasBytes();
    }

    /** Whether it is a folder inside an archive. */
    default boolean isArchivedFolder() {
        return false;
    }

    /** Empty unless it is an archive's entry. */
    default Optional<Archived> archived() {
        return Optional.empty();
    }

    /** An archive is none. */
    default boolean isFolder() throws IOException {
        return isArchivedFolder();
    }

    /** Where it is once links are followed. Empty except on a disk. */
    default Optional<Path> realPath() throws IOException {
        return Optional.empty();
    }

    /** {@code name} is its path in the script's terms. */
    default InputFile describe(String name) throws IOException {
        throw new IOException("it is a folder");
    }

    /** Those of the archive, for a place inside one. Empty unless it is a file. */
    default Optional<Facts> facts() throws IOException {
        return Optional.empty();
    }

    /** Tools leave markers and checksums under such names, so only a pattern that spells the prefix means them. */
    static boolean isHidden(String name) {
        return name.startsWith(".")
                || (name.startsWith("_") && !name.startsWith(PathValues.NULL) && !name.startsWith(PathValues.EMPTY));
    }

    /** Whether it is hidden, and no partition, whose key may start with an underscore too. */
    static boolean isApartFromData(String name) {
        return isHidden(name) && (name.startsWith(".") || !name.contains("="));
    }

    /** Whether its name says that it is for people, or a checksum. */
    static boolean isDocument(String name) {
        return DOCUMENT_NAME.matcher(name).matches();
    }

    static boolean isArchiveName(String name) {
        return ARCHIVE_NAME.matcher(name).matches();
    }
}
