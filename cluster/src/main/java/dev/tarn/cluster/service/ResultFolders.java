package dev.tarn.cluster.service;

import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.commit.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** The rows of each job's queries, in a folder for the job. Once they take too much room, the oldest go. Any thread may call it. */
final class ResultFolders {
    private final Path top;
    private final long mostBytes;

    /** Of the folders of ended jobs, the oldest first. */
    private final Map<Path, Long> sizes = new LinkedHashMap<>();

    private long bytes;

    ResultFolders(Path top, long mostBytes) {
        this.top = top;
        this.mostBytes = mostBytes;
        try {
            Folders.list(top, "[!.]*").stream()
                    .sorted(Comparator.comparingLong(folder -> folder.toFile().lastModified()))
                    .forEach(this::count);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Its files are committed with the job's receipt. */
    Path of(UUID job) {
        return top.resolve(job.toString());
    }

    /** The job's own rows stay whatever their size, since someone is likely to be waiting for them. */
    synchronized void ended(UUID job) {
        count(of(job));
        while (bytes > mostBytes && sizes.size() > 1) {
            delete(sizes.keySet().iterator().next());
        }
    }

    synchronized void delete(UUID job) {
        delete(of(job));
    }

    private void count(Path folder) {
        forget(folder);
        if (Files.isDirectory(folder)) {
            long size = FileUtils.sizeOfDirectory(folder.toFile());
            sizes.put(folder, size);
            bytes += size;
        }
    }

    private void forget(Path folder) {
        bytes -= Objects.requireNonNullElse(sizes.remove(folder), 0L);
    }

    private void delete(Path folder) {
        forget(folder);
        try {
            FileUtils.deleteDirectory(folder.toFile());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private JobFailure failure(IOException cause) {
        return JobFailure.io("keep the rows of queries in " + top, cause, "Set TARN_HOME to a folder that you own.");
    }
}
