package dev.tarn.engine.commit;

import dev.tarn.core.error.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** A job's owner-only folder for spill and shuffle files. */
public final class Scratch implements AutoCloseable {
    private static final String LOCK = ".lock";
    private static final String ANY_LOCK = "tarn-????????-????-????-????-????????????" + LOCK;

    private final OwnedFile lock;

    private Scratch(OwnedFile lock) {
        this.lock = lock;
    }

    /** Not {@code randomUUID()}, whose secure generator takes a tenth of a short job's time to start. */
    public static UUID newId() {
        return new UUID(
                ThreadLocalRandom.current().nextLong(),
                System.nanoTime() ^ ProcessHandle.current().pid() << 40);
    }

    /** One that is not named after a job. */
    public static Scratch create(Path parent) {
        return create(parent, newId());
    }

    /** Also removes what dead jobs left in the parent. */
    public static Scratch create(Path parent, UUID job) {
        try {
            Path real = Folders.createDurably(parent).toRealPath();
            OwnedFile.abandoned(real, ANY_LOCK).forEach(abandoned -> new Scratch(abandoned).close());
            var scratch = new Scratch(OwnedFile.create(real.resolve("tarn-" + job + LOCK)));
            try {
                Folders.createOwnerOnly(scratch.folder());
            } catch (IOException e) {
                scratch.close();
                throw e;
            }
            return scratch;
        } catch (IOException e) {
            throw JobFailure.io(
                    "make a scratch folder in " + parent,
                    e,
                    "Free some space, or name a folder that you may write to with --spill.");
        }
    }

    public Path folder() {
        return lock.path().resolveSibling(lock.path().getFileName().toString().replace(LOCK, ""));
    }

    @Override
    public void close() {
        try (lock) {
            Folders.deleteMatching(folder(), "*");
            Files.deleteIfExists(folder());
            Files.deleteIfExists(lock.path());
        } catch (IOException e) {
            // The lock file is still there, so the next run tries again. The job's outcome stands either way.
        }
    }
}
