package dev.tarn.cli.shell;

import dev.tarn.engine.config.UserFolders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Candidate;

/**
 * Finds the local files that a path could go on to.
 *
 * @param confined whether every path lies under the root, as with {@code --root}, or means what it does in a shell
 */
public record PathCompleter(Path root, boolean confined) {
    private static final int MOST = 10_000;

    List<Candidate> startingWith(String typed) {
        String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
        String start = typed.substring(folder.length());
        try (Stream<Path> entries = Files.list(resolve(folder))) {
            return entries.filter(entry -> isOffered(String.valueOf(entry.getFileName()), start))
                    .limit(MOST)
                    .map(entry -> {
                        boolean isFolder = Files.isDirectory(entry);
                        String name = entry.getFileName() + (isFolder ? "/" : "");
                        return new Candidate(folder + name, name, null, null, null, null, !isFolder);
                    })
                    .toList();
        } catch (IOException | UncheckedIOException | InvalidPathException noFolder) {
            // The string may be no path at all.
            return List.of();
        }
    }

    private static boolean isOffered(String name, String start) {
        return name.startsWith(start)
                && (!start.isEmpty() || !name.startsWith("."))
                && name.chars().noneMatch(Character::isISOControl);
    }

    private Path resolve(String folder) {
        if (confined) {
            return root.resolve(Path.of("/", folder).normalize().toString().substring(1));
        }
        return folder.startsWith("~/") ? UserFolders.own().resolve(folder.substring(2)) : root.resolve(folder);
    }
}
