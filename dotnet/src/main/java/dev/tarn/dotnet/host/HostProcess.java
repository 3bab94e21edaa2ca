package dev.tarn.dotnet.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.type.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A running host, which one thread at a time talks to. Another watches it, and kills it if it must, which ends any wait for it. */
public final class HostProcess implements AutoCloseable {
    private static final long MILLIS_BETWEEN_CHECKS = 50;

    /** A batch, and a row of the largest size. */
    private static final int LONGEST_REPLY = Limits.ROW_BYTES + Limits.BATCH_BYTES;

    private final Process process;
    private final Allowance allowance;
    private final Bytes length = new Bytes();

    private volatile @Nullable Wait waiting;
    private volatile @Nullable RuntimeException reasonKilled;
    private volatile long residentBytes;

    /**
     * What a host may take.
     *
     * @param share how much memory it may have just now
     * @param mostBytes the most that its share can be. Its heap keeps to that even where its size cannot be watched.
     */
    public record Allowance(long timeoutSeconds, LongSupplier share, long mostBytes) {}

    private record Wait(long since, BooleanSupplier cancelled) {}

    /** What user code prints goes to Tarn's standard error. */
    public HostProcess(Mono mono, Path program, Path folder, List<String> arguments, Allowance allowance) {
        this.allowance = allowance;
        // Optimised branches move each throw to its method's end, and its line with it.
        ProcessBuilder command = mono.command(
                        folder,
                        Stream.concat(Stream.of("--debug", "-O=-branch", program.toString()), arguments.stream())
                                .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("MONO_GC_PARAMS", "max-heap-size=" + (allowance.mostBytes() >> 20) + "m");
        try {
            process = command.start();
        } catch (IOException e) {
            throw JobFailure.io("start " + mono.program(), e, ForeignCompiler.HOW_TO_INSTALL);
        }
        var watcher = new Thread(this::watch, "tarn-dotnet-" + process.pid());
        watcher.setDaemon(true);
        watcher.start();
    }

    public void send(Bytes message) {
        waitFor(() -> {
            OutputStream out = process.getOutputStream();
            out.write(Protocol.appendInt(length.clear(), message.length()).array(), 0, Integer.BYTES);
            out.write(message.array(), 0, message.length());
            out.flush();
        });
    }

    /** Puts the next message in place of the target's content, and returns its kind. */
    public Protocol.Reply receive(Bytes target) {
        waitFor(() -> {
            IOUtils.readFully(process.getInputStream(), length.array(), 0, Integer.BYTES);
            int bytes = Words.getInt(length.array(), 0);
            if (bytes > LONGEST_REPLY) {
                throw kill(JobFailure.user(
                        "The .NET code gave more than the limit of " + (Limits.ROW_BYTES >> 20) + " MB at once.",
                        "Make its rows smaller."));
            }
            IOUtils.readFully(process.getInputStream(), target.clear().reserve(bytes), 0, bytes);
            target.setLength(bytes - 1);
        });
        return Protocol.replyOf(target.array()[target.length()]);
    }

    private void waitFor(IORunnable transfer) {
        waiting = new Wait(System.nanoTime(), Cancellation.signal());
        try {
            transfer.run();
        } catch (IOException ended) {
            close();
            throw Objects.requireNonNullElseGet(
                    reasonKilled,
                    () -> JobFailure.user(
                            "The .NET process ended with status " + process.exitValue() + ".",
                            "Look for endless recursion, Environment.Exit, native code or a thread that throws. What it printed is on standard error."));
        } finally {
            waiting = null;
        }
    }

    private void watch() {
        try {
            while (!process.waitFor(MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS)) {
                Wait wait = waiting;
                residentBytes = measure();
                if (wait != null && wait.cancelled().getAsBoolean()) {
                    kill(new CancellationException());
                } else if (wait != null
                        && Duration.ofNanos(System.nanoTime() - wait.since()).toSeconds()
                                >= allowance.timeoutSeconds()) {
                    kill(JobFailure.user(
                            "The .NET code has neither read nor given a row for " + allowance.timeoutSeconds() + " s.",
                            "Look for an endless loop, or raise timeout under [dotnet] in tarn.toml."));
                } else if (residentBytes > allowance.share().getAsLong()) {
                    kill(outOfMemory());
                }
            }
        } catch (InterruptedException e) {
            kill(new CancellationException());
        }
    }

    public JobFailure outOfMemory() {
        return JobFailure.user(
                "The .NET code needs more than its share of memory, "
                        + (allowance.share().getAsLong() >> 20) + " MB.",
                "Raise --memory, use fewer AUs, or keep less in the code.");
    }

    /** 0 on a system that does not tell. */
    private long measure() {
        try (Stream<String> status =
                Files.lines(Path.of("/proc", Long.toString(process.pid()), "status"), ISO_8859_1)) {
            return status.filter(line -> line.startsWith("RssAnon:"))
                    .mapToLong(line -> Long.parseLong(StringUtils.getDigits(line)) << 10)
                    .sum();
        } catch (IOException | UncheckedIOException e) {
            return 0;
        }
    }

    public long residentBytes() {
        return residentBytes;
    }

    public boolean isAlive() {
        return reasonKilled == null && process.isAlive();
    }

    private RuntimeException kill(RuntimeException reason) {
        reasonKilled = reason;
        destroy();
        return reason;
    }

    /** Through its handle, since the process's own method would wait for a thread that is writing to it. */
    private void destroy() {
        List<ProcessHandle> started = process.descendants().toList();
        process.toHandle().destroyForcibly();
        started.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        destroy();
        process.onExit().join();
        IOUtils.closeQuietly(process.getOutputStream(), process.getInputStream());
    }
}
