package dev.tarn.engine;

import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Function;

/**
 * A file that a job commits together with its outputs. After a crash, it tells whether the job must run again. Until
 * all of them are published, it is at {@link dev.tarn.engine.commit.Transaction#unfinished}.
 *
 * @param jobId what the script sees as {@code @@JobInfo.Id}
 * @param content is given the report as it stands just before the commit
 */
public record Receipt(UUID jobId, Path file, Function<JobReport, String> content) {
    /** Is there from just before the job's database commits, until the receipt's owner deletes it. */
    public static Path doubtOf(Path receipt) {
        return receipt.resolveSibling(receipt.getFileName() + ".database");
    }
}
