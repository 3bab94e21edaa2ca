package dev.tarn.engine.commit;

import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import dev.tarn.engine.segment.Content;
import dev.tarn.engine.segment.FileAppender;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;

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

    /** Takes a file that a vertex has written, while it has no bytes of its own. */
    void adopt(Path written, long bytes) throws IOException {
        long found = Files.size(written);
        if (found != bytes) {
            throw new IOException("a vertex wrote " + bytes + " bytes of it, but " + found + " are there");
        }
        create().rest();
        if (tryGiveSameAccess(written)) {
            Files.move(written, staged, StandardCopyOption.REPLACE_EXISTING);
        } else {
            try (FileChannel content = FileChannel.open(written)) {
                file.append(Content.of(content, 0), bytes);
            }
            file.rest();
        }
    }

    /**
     * A vertex may have another umask, and its folder may hand down another group than the target's does. Only a member can
     * give a file that group, but anyone's copy gets it.
     */
    private boolean tryGiveSameAccess(Path written) throws IOException {
        if (!Folders.IS_POSIX) {
            return true;
        }
        PosixFileAttributes wanted = Files.readAttributes(staged, PosixFileAttributes.class);
        PosixFileAttributes found = Files.readAttributes(written, PosixFileAttributes.class);
        if (!found.permissions().equals(wanted.permissions())) {
            Files.setPosixFilePermissions(written, wanted.permissions());
        }
        return found.group().equals(wanted.group());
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
