package dev.tarn.planner.source;

import dev.tarn.core.store.Location;
import dev.tarn.parser.Span;
import dev.tarn.planner.files.FilePattern;
import java.util.Optional;

/**
 * Where an output goes.
 *
 * @param location of the file, or of the folder in which a pattern's first hole lies. Standard output has none.
 * @param isPattern whether the name is a {@link FilePattern}
 */
public record Destination(String name, Optional<Location> location, boolean isPattern, Span span) {
    public static Destination standardOutput(Span span) {
        return new Destination("standard output", Optional.empty(), false, span);
    }

    public static Destination file(FileFinder.Resolved file, Span span) {
        return new Destination(
                file.name(), Optional.of(FileFinder.writableFile(file, span).location()), false, span);
    }

    public static Destination pattern(FileFinder.Resolved start, Span span) {
        return new Destination(
                start.name(), Optional.of(FileFinder.writable(start, span).location()), true, span);
    }
}
