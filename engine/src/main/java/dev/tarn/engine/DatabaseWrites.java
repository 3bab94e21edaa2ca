package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Disk;
import dev.tarn.engine.commit.Folders;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.planner.job.BoundScript;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job's outputs to a database. Their rows wait in scratch files until all stages have ended, so the transaction is short
 * and holds only rows that count.
 *
 * <p>The database commits just before the job does, once nothing but a failing disk can stop that. In the other order, a row
 * that the database refused as it committed could no longer fail the job, and a crash would lose rows.
 */
final class DatabaseWrites implements AutoCloseable {
    private final Map<BoundScript.Output, Staged> staged = new LinkedHashMap<>();
    private final Stores stores;
    private final Optional<Path> doubt;
    private DatabaseOutput.@Nullable Load load;
    private boolean committed;

    private record Staged(BoundScript.SourceTable table, Path path, OutputFile file) {}

    /** A job with a receipt is run again after a crash, unless that could load its rows twice. */
    DatabaseWrites(BoundScript script, Spool spool, Transaction transaction, Stores stores, Optional<Receipt> receipt) {
        this.stores = stores;
        doubt = receipt.map(wanted -> Receipt.doubtOf(wanted.file()));
        if (doubt.filter(DatabaseWrites::exists).isPresent()) {
            throw JobFailure.user(
                    "An earlier run of this job ended while its database committed. That has all of its rows or none, and no other output was published.",
                    "Look in the database, and remove any such rows before you submit the job again.");
        }
        for (BoundScript.Output output : script.outputs()) {
            if (output.target() instanceof BoundScript.SourceTable table) {
                // The results of queries have the numbers below.
                Path path = spool.newOutput(-1 - staged.size());
                staged.put(output, new Staged(table, path, transaction.createScratch(path)));
            }
        }
    }

    private static boolean exists(Path file) {
        try {
            return Disk.exists(file);
        } catch (IOException e) {
            throw JobFailure.io("look for " + file, e, "Check its folder.");
        }
    }

    OutputFile fileOf(BoundScript.Output output) {
        return requireNonNull(staged.get(output)).file();
    }

    /** Sends the rows in the script's order, and leaves the transaction open. */
    void load() {
        staged.forEach((output, rows) -> JobFailure.blame(output.site(), () -> {
            String source = rows.table().source();
            if (load == null) {
                load = Connectors.databases()
                        .begin(source, stores.database(source).orElseThrow(), stores::checkCancelled);
            }
            try (InputStream in = Files.newInputStream(rows.path())) {
                load.write((Sink.File) output.sink(), in);
            } catch (IOException e) {
                throw JobFailure.io("read " + rows.path(), e, "Name another folder with --spill.");
            }
        }));
    }

    void commit() {
        if (load != null) {
            doubt.ifPresent(DatabaseWrites::record);
            load.commit();
            committed = true;
        }
    }

    private static void record(Path doubt) {
        try (FileChannel file = FileChannel.open(doubt, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.force(true);
            Folders.flush(doubt.resolveSibling(""));
        } catch (IOException e) {
            throw JobFailure.io("write " + doubt, e, "Free some space. Nothing was published.");
        }
    }

    /** What to say of a failure that kept the job itself from committing. */
    JobFailure explain(JobFailure failure) {
        return committed
                ? JobFailure.system(
                        failure.problem().message(),
                        "The database has committed the job's rows, but no other output was published. Remove the cause, and those rows, before you run it again.")
                : failure;
    }

    @Override
    public void close() {
        if (load != null) {
            load.close();
        }
    }
}
