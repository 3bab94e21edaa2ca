package dev.tarn.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

final class Samples {
    private static final Path FOLDER = Path.of("../samples");

    private Samples() {}

    /** Without what running them has written. */
    static Path copyTo(Path root) throws IOException {
        Files.createDirectories(root);
        try (Stream<Path> files = Files.walk(FOLDER)) {
            for (Path file : files.skip(1)
                    .filter(sample -> !sample.toString().matches(".*(output|user_topics).*"))
                    .toList()) {
                Files.copy(file, root.resolve(FOLDER.relativize(file).toString()));
            }
        }
        return root;
    }
}
