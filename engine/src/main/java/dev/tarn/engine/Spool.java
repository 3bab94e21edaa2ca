package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.commit.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job's standard input in scratch, so that it can be read again, and its results and standard output until it has
 * committed. It outlasts each start of the job. One thread uses it, and any may close it.
 */
final class Spool implements AutoCloseable {
    private static final int BUFFER_BYTES = 128 << 10;

    private final StandardStreams streams;
    private final Path spill;
    private @Nullable Scratch scratch;
    private boolean closed;
    private @Nullable Path input;
    private @Nullable IOException inputFailure;
    private @Nullable OutputStream claimed;

    Spool(JobOptions options) {
        streams = options.settings().policy().confined() ? StandardStreams.ON_SERVICE : options.streams();
        spill = options.spill();
    }

    private synchronized Path folder() {
        if (closed) {
            throw new CancellationException();
        }
        if (scratch == null) {
            scratch = Scratch.create(spill);
        }
        return scratch.folder();
    }

    /** The first call reads standard input to its end. */
    Path input() throws IOException {
        // What was read before a failure is gone, and the rest must not pass for the whole.
        if (inputFailure != null) {
            throw inputFailure;
        }
        if (input == null) {
            InputStream in = streams.input().get();
            Path file = folder().resolve("input");
            try (OutputStream out = Files.newOutputStream(file)) {
                copy(in, out, Cancellation::check);
            } catch (IOException e) {
                inputFailure = e;
                throw e;
            }
            input = file;
        }
        return input;
    }

    void claimOutput() {
        claimed = streams.output().get();
    }

    /** Where this start of the job writes what is to be printed. Nothing is there. */
    Path newOutput(int number) {
        Path output = folder().resolve("output-" + number);
        try {
            Files.deleteIfExists(output);
        } catch (IOException e) {
            throw JobFailure.io("delete " + output, e, "Name another folder with --spill.");
        }
        return output;
    }

    void print(Path output) throws IOException {
        try (InputStream rows = Files.newInputStream(output)) {
            copy(rows, requireNonNull(claimed), () -> {});
            claimed.flush();
        }
    }

    private static void copy(InputStream in, OutputStream out, Runnable checkCancelled) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            checkCancelled.run();
            out.write(buffer, 0, count);
        }
    }

    @Override
    public synchronized void close() {
        if (!closed && scratch != null) {
            scratch.close();
        }
        closed = true;
    }
}
