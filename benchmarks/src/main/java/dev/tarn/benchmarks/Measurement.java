package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One whole process. Its peak memory is 0 where there is no {@code /proc} to read it from. */
record Measurement(
        double seconds, double cpuSeconds, long peakBytes, long peakDiskBytes, String output, int exitStatus) {
    /** Each poll takes a core from the process, and the peak of memory is a high-water mark anyway. */
    private static final long POLL_MILLIS = 50;

    /** Of work inside this JVM, of which only the time is known. */
    static Measurement ofSeconds(double seconds) {
        return new Measurement(seconds, 0, 0, 0, "", 0);
    }

    Measurement withSeconds(double counted) {
        return new Measurement(counted, cpuSeconds, peakBytes, peakDiskBytes, output, exitStatus);
    }

    static Measurement of(Path folder, List<String> command) throws IOException, InterruptedException {
        return of(folder, new ProcessBuilder(command));
    }

    static Measurement of(Path folder, ProcessBuilder command) throws IOException, InterruptedException {
        Measurement measurement = ofAnyOutcome(folder, command);
        if (!measurement.succeeded()) {
            throw new IOException(command.command().get(0) + " failed:\n" + measurement.output());
        }
        return measurement;
    }

    static Measurement ofAnyOutcome(Path folder, ProcessBuilder command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("tarn-benchmark", ".log");
        FileStore disk = Files.getFileStore(folder);
        long roomBefore = disk.getUsableSpace();
        long leastRoom = roomBefore;
        long start = System.nanoTime();
        Process process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long peak = 0;
        double cpuBefore = childCpuSeconds();
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakBytes(process));
            leastRoom = Math.min(leastRoom, disk.getUsableSpace());
        }
        var measurement = new Measurement(
                (System.nanoTime() - start) / 1e9,
                childCpuSeconds() - cpuBefore,
                peak,
                roomBefore - leastRoom,
                Files.readString(log),
                process.exitValue());
        Files.delete(log);
        return measurement;
    }

    boolean succeeded() {
        return exitStatus == 0;
    }

    static Measurement median(List<Measurement> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(Measurement::seconds))
                .toList()
                .get(runs.size() / 2);
    }

    String lastLine() {
        return output.strip().replaceFirst("(?s).*\n", "");
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    static long peakBytes(Process process) {
        return procLines(process.pid() + "/status").stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    /** All that it has read and written so far, in files and on sockets. It is 0 where there is no {@code /proc}. */
    static long bytesMoved(Process process) {
        return procLines(process.pid() + "/io").stream()
                .filter(line -> line.matches("[rw]char:.*"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    /** User and system time of all children that have ended: fields 16 and 17 of proc_pid_stat(5), in hundredths. */
    private static double childCpuSeconds() {
        return procLines("self/stat").stream()
                .map(line -> line.split(" ", -1))
                .mapToDouble(fields -> (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / 100.0)
                .sum();
    }

    private static List<String> procLines(String file) {
        try {
            return Files.readAllLines(Path.of("/proc", file));
        } catch (IOException endedOrNotLinux) {
            return List.of();
        }
    }
}
