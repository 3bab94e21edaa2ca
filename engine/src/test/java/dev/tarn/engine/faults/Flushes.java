package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Follows what a power cut could take: a file's bytes until it is flushed, and a name until its folder is. */
final class Flushes implements FileCall.Watcher {
    private final Sandbox sandbox;
    private final Set<Path> bytes = new HashSet<>();
    private final Set<Path> names = new HashSet<>();
    private Set<Path> atRiskWhenRecorded;
    private Set<Path> atRiskWhenPublishing;
    private Set<Path> atRiskWhenForgotten;

    Flushes(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    @Override
    public void before(FileCall call) throws IOException {
        boolean ofJournal = call.path().toString().endsWith(".journal")
                || call.path().toString().endsWith(".journal.new");
        switch (call.kind()) {
            case CREATE -> {
                if (!Files.exists(call.path())) {
                    names.add(call.path());
                }
            }
            case WRITE -> {
                if (ofJournal) {
                    // The last such write is the record of the commit.
                    atRiskWhenRecorded = atRisk();
                    atRiskWhenRecorded.removeIf(path -> path.toString().contains(".journal"));
                }
                bytes.add(call.path());
            }
            case FLUSH -> {
                bytes.remove(call.path());
                names.removeIf(path -> path.getParent().equals(call.path()));
            }
            case RENAME -> {
                if (call.path().getFileName().toString().startsWith(".segment-")) {
                    // It only becomes the staged file, whose bytes are then as safe as its own were.
                    names.remove(call.path());
                    if (bytes.remove(call.path())) {
                        bytes.add(call.target());
                    }
                } else if (atRiskWhenPublishing == null
                        && !call.path().toString().endsWith(".new")) {
                    atRiskWhenPublishing = atRisk();
                }
                names.add(call.target());
            }
            case DELETE -> {
                if (ofJournal) {
                    atRiskWhenForgotten = atRisk();
                } else if (Bench.isOutput(
                        sandbox.folder().relativize(call.path()).toString())) {
                    // What was deleted from a folder cannot come back without that folder.
                    names.removeIf(path -> path.startsWith(call.path()));
                    names.add(call.path());
                } else {
                    names.remove(call.path());
                    bytes.remove(call.path());
                }
            }
            default -> {}
        }
    }

    /** Scratch files, locks and leases may go with the power. */
    private Set<Path> atRisk() {
        return new HashSet<>(Stream.concat(bytes.stream(), names.stream())
                .filter(path ->
                        !path.startsWith(sandbox.spill()) && !path.toString().matches(".*(lock|\\.lease)(\\.new)?"))
                .toList());
    }

    void assertAllInTime() {
        assertThat(atRiskWhenRecorded)
                .as("not flushed when the commit was recorded")
                .isEmpty();
        assertThat(atRiskWhenPublishing)
                .as("not flushed when the first file was published")
                .isEmpty();
        assertThat(atRiskWhenForgotten)
                .as("not flushed when the record was deleted")
                .isEmpty();
    }
}
