package dev.tarn.planner.source;

import dev.tarn.core.file.Compression;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.store.Location;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.job.BoundScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that a script writes. */
public final class Targets {
    private final Set<Location> paths = new HashSet<>();
    private final List<BoundScript.Rejects> rejects = new ArrayList<>();
    private final Map<List<String>, DatabaseOutput.Table> tablesByIdentity = new HashMap<>();
    private @Nullable String writtenSource;
    private boolean printsRows;

    /** Takes the table as it will be once the output is written. */
    void claim(String source, DatabaseOutput.Table table, Span span) {
        if (writtenSource != null && !writtenSource.equals(source)) {
            throw new ScriptError(
                    span,
                    "The script already writes to " + writtenSource + ", and two databases cannot commit together.",
                    "Write to " + source + " in a script of its own.");
        }
        writtenSource = source;
        tablesByIdentity.put(table.identity(), table);
    }

    /** The table as earlier statements leave it, or empty if none writes it. */
    public Optional<DatabaseOutput.Table> written(String source, DatabaseOutput.Table table) {
        return Optional.ofNullable(source.equals(writtenSource) ? tablesByIdentity.get(table.identity()) : null);
    }

    /** The commit tells whether two patterns give one path. */
    public void claim(Destination destination) {
        if (destination.location().isEmpty()) {
            claimStandardOutput(destination.span());
        } else if (!destination.isPattern()) {
            claim(destination.location().orElseThrow(), destination.span());
        }
    }

    private void claimStandardOutput(Span span) {
        if (printsRows) {
            throw new ScriptError(
                    span, "The script already writes standard output.", "Give one of the outputs a file.");
        }
        printsRows = true;
    }

    private void claim(Location path, Span span) {
        if (!paths.add(path)) {
            throw new ScriptError(
                    span, "The script already writes " + path + ".", "Give each output and rejects file its own path.");
        }
    }

    /** Returns the name by which a plan knows the file. */
    String addRejects(FileFinder.Resolved file, List<InputFile> read, long most, Span span) {
        if (read.stream()
                .anyMatch(input -> input.location().equals(file.location().text()))) {
            throw new ScriptError(
                    span,
                    "The rejects file " + file.name() + " is among the files that are read, and would replace it.",
                    "Give it a path that those do not match.");
        }
        if (Compression.of(FileFinder.writableFile(file, span).name()) != Compression.NONE) {
            throw new ScriptError(span, "A rejects file is plain CSV.", "Change the extension.");
        }
        claim(file.location(), span);
        rejects.add(new BoundScript.Rejects(file.location(), most));
        return file.location().text();
    }

    /** Runs a trial, and takes back the rejects files that it adds. */
    public <T> T unchangedBy(Supplier<T> trial) {
        int before = rejects.size();
        T result = trial.get();
        List<BoundScript.Rejects> added = rejects.subList(before, rejects.size());
        added.forEach(file -> paths.remove(file.location()));
        added.clear();
        return result;
    }

    public List<BoundScript.Rejects> rejects() {
        return List.copyOf(rejects);
    }
}
