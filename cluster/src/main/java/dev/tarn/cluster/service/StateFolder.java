package dev.tarn.cluster.service;

import dev.tarn.cluster.job.Json;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Receipt;
import dev.tarn.engine.commit.Folders;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.report.ReportJson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;

/** The service's owner-only folder under Tarn's home, which one service at a time may use. */
final class StateFolder implements AutoCloseable {
    private static final String RECEIPT = ".receipt";
    private static final Problem UNFINISHED = JobFailure.system(
                    "The job had committed when the service stopped, but not all its outputs could be published.",
                    "The service's log has the cause. Once that is removed, the next job completes the commit.")
            .problem();

    private final Path folder;
    private final FileChannel lock;

    private final ResultFolders results;

    StateFolder(Path home, long resultBytes) {
        folder = home.resolve("service");
        try {
            Folders.keepToOwner(Folders.createDurably(folder));
            lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw JobFailure.user(
                        "Another service is using " + home + ".", "Stop it, or give this one its own TARN_HOME.");
            }
        } catch (IOException e) {
            throw failure(e);
        }
        results = new ResultFolders(folder.resolve("results"), resultBytes);
    }

    Path historyFile() {
        return folder.resolve("jobs.db");
    }

    /** It holds the job's report, so that a crash between the commit and the history loses nothing. */
    Receipt receiptOf(UUID job) {
        return new Receipt(job, fileOf(job), report -> ReportJson.write(report).toString());
    }

    /** Present if the job committed. It has failed unless all its outputs have been published, as it would have without a crash. */
    Optional<JobReport> readReceipt(UUID job) {
        return read(Transaction.unfinished(fileOf(job)))
                .map(report -> report.failedWith(Diagnostic.error(UNFINISHED)))
                .or(() -> read(fileOf(job)));
    }

    private Optional<JobReport> read(Path receipt) {
        try {
            return Optional.of(ReportJson.read(Json.parse(Files.readAllBytes(receipt))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void deleteReceipt(UUID job) {
        try {
            Files.deleteIfExists(Receipt.doubtOf(fileOf(job)));
            Files.deleteIfExists(Transaction.unfinished(fileOf(job)));
            Files.deleteIfExists(fileOf(job));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ResultFolders results() {
        return results;
    }

    private Path fileOf(UUID job) {
        return folder.resolve(job + RECEIPT);
    }

    private JobFailure failure(IOException cause) {
        return JobFailure.io("keep the service's state in " + folder, cause, "Set TARN_HOME to a folder that you own.");
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
