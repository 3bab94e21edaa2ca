package dev.tarn.cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** What was typed in earlier shells. Statements may hold secrets, so only its owner can read it. */
final class HistoryFile {
    private static final String NAME = "sql-history";

    private HistoryFile() {}

    /** JLine trims a history through a temporary file, which is private too. */
    static Path in(Path home) throws IOException {
        Path file = Files.createDirectories(home).resolve(NAME);
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
            Files.newByteChannel(
                            file,
                            Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                            PosixFilePermissions.asFileAttribute(ownerOnly))
                    .close();
            Files.setPosixFilePermissions(file, ownerOnly);
        }
        return file;
    }
}
