package dev.tarn.engine.bind;

import dev.tarn.executor.store.Location;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that a script writes. */
final class Targets {
    private final Set<Location> paths = new HashSet<>();
    private final List<BoundScript.Rejects> rejects = new ArrayList<>();

    void claim(Location path, Span span) {
        if (!paths.add(path)) {
            throw new ScriptError(
                    span, "The script already writes " + path + ".", "Give each output and rejects file its own path.");
        }
    }

    void add(BoundScript.Rejects file, Span span) {
        claim(file.location(), span);
        rejects.add(file);
    }

    List<BoundScript.Rejects> rejects() {
        return List.copyOf(rejects);
    }
}
