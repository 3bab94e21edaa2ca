package dev.tarn.engine.commit;

import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import dev.tarn.engine.segment.Content;
import dev.tarn.engine.segment.FileAppender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** An output in a hidden file, which a rename publishes. */
final class StagedFile implements Staging {
    private final Path target;
    private final Path staged;
    private final FileAppender file;
    private boolean exists;

    /** One that is not durable is never flushed or published. */
    StagedFile(Path target, Path staged, boolean isDurable) {
        this.target = target;
        this.staged = staged;
        file = new FileAppender(staged, isDurable);
    }

    @Override
    public Location target() {
        return new Location.Local(target);
    }

    LocalStep.Rename rename() {
        return new LocalStep.Rename(staged, target);
    }

    /** Otherwise its first bytes do this. A file that replaces a private one is private from its first byte. */
    FileAppender create() throws IOException {
        if (!exists) {
            if (Disk.exists(target)) {
                Folders.createOwnerOnlyFile(staged);
            } else {
                Files.createFile(staged);
            }
            exists = true;
        }
        return file;
    }

    @Override
    public void append(Content content, long length) throws IOException {
        create().append(content, length);
    }

    /** Takes a file that a vertex has written, in place of any bytes of its own. */
    void adopt(Path written, long bytes) throws IOException {
        long found = Files.size(written);
        if (found != bytes) {
            throw new IOException("a vertex wrote " + bytes + " bytes of it, but " + found + " are there");
        }
        if (Disk.exists(target)) {
            Folders.keepFileToOwner(written);
        }
        file.rest();
        Files.move(written, staged, StandardCopyOption.REPLACE_EXISTING);
        exists = true;
    }

    @Override
    public void restart() throws IOException {
        create().truncate();
    }

    @Override
    public void rest() throws IOException {
        file.rest();
    }

    @Override
    public void flush() throws IOException {
        create().flush(() -> {
            if (Folders.IS_POSIX && Disk.exists(target)) {
                Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(target));
            }
        });
    }

    @Override
    public void prepareTarget() throws IOException {
        Folders.createDurably(target.resolveSibling(""));
        if (Disk.isFolder(target)) {
            throw new IOException("it is a folder");
        }
    }

    @Override
    public void abandon() throws IOException {
        file.close();
    }
}
