package dev.tarn.engine.segment;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Location;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** A placement, as the process sees it that writes there. */
record SegmentFolder(Placement placement, Path path, Optional<RemoteMachine> machine) {
    /** Throws a {@link JobFailure} if another machine cannot see it. */
    static SegmentFolder open(Placement placement, Optional<RemoteMachine> machine) {
        if (placement.folder().equals(Placement.KEPT)) {
            return new SegmentFolder(placement, machine.orElseThrow().scratch(), machine);
        }
        var folder = new SegmentFolder(placement, Path.of(placement.folder()), machine);
        machine.ifPresent(folder::checkSeenBy);
        return folder;
    }

    /** The job made it under a name of its own, so a folder of the machine's own disk cannot pass for it. */
    private void checkSeenBy(RemoteMachine remote) {
        try {
            path.getFileSystem().provider().checkAccess(path, AccessMode.WRITE);
        } catch (NoSuchFileException e) {
            throw JobFailure.user(
                    remote.name() + " cannot see the folder of " + placement.target() + ".",
                    "Mount the same storage at the same path on every machine, or write to a store such as S3.");
        } catch (IOException e) {
            throw JobFailure.user(
                    failure(e).problem().message(),
                    "Mount it for writing on every machine, and run them all as the same user.");
        }
    }

    /** Makes an empty file, and gives its name. */
    String newFile() throws IOException {
        String name = Segment.newFileName();
        Files.createFile(path.resolve(name));
        return name;
    }

    FileSpan.Stored describe(String file, long bytes) {
        return new FileSpan.Stored(placement.folder(), file, 0, bytes);
    }

    JobFailure failure(IOException cause) {
        boolean inScratch = placement.folder().equals(Placement.KEPT)
                || Location.parse(placement.target()) instanceof Location.Remote;
        return JobFailure.io(
                "write " + placement.target() + machine.map(RemoteMachine::from).orElse(""),
                cause,
                inScratch
                        ? "Check that the disk of --spill has room."
                        : "Check that the folder may be written to and that its disk has room.");
    }
}
