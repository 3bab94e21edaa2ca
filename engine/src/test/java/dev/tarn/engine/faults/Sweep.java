package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.faults.FileCall.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a trial again and again, each time with a later step failing, until a run has no such step. */
final class Sweep {
    private static final int MOST_COMPLAINTS = 5;

    /** Other calls also serve to tidy up, and what they then leave is for the next run. */
    private static final Set<Kind> NEVER_TIDYING = Set.of(Kind.CREATE, Kind.WRITE, Kind.FLUSH, Kind.RENAME);

    private final Trial trial;
    private final Bench bench;
    private int failedJobs;
    private int complaints;

    private Sweep(Trial trial, Path folder) throws IOException {
        this.trial = trial;
        bench = new Bench(trial, folder);
    }

    /** Takes a folder, the most faults for each trial, and a regular expression for the trials' names. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        boolean allClean = true;
        for (Trial trial : Trial.ALL) {
            if (trial.name().matches(arguments[2])) {
                allClean &= new Sweep(trial, Path.of(arguments[0])).isClean(Integer.parseInt(arguments[1]));
            }
        }
        System.exit(allClean ? 0 : 1);
    }

    private boolean isClean(int mostFaults) throws IOException, InterruptedException {
        var none = new Fault(Long.MAX_VALUE, false);
        check(none);
        long stride = 1 + 2 * none.steps() / mostFaults;
        int faults = 0;
        for (boolean lasts : List.of(false, true)) {
            // Trials have much in common, so each starts at a step of its own.
            long step = 1 + Math.floorMod((trial.name() + lasts).hashCode(), stride);
            for (; complaints < MOST_COMPLAINTS && fires(new Fault(step, lasts)); step += stride) {
                faults++;
            }
        }
        System.out.printf("%s: %d steps, %d faults, %d failed jobs%n", trial.name(), none.steps(), faults, failedJobs);
        return complaints == 0 && failedJobs > 0;
    }

    private boolean fires(Fault fault) throws IOException, InterruptedException {
        try {
            check(fault);
        } catch (AssertionError | RuntimeException e) {
            complaints++;
            System.out.println(trial.name() + ", " + fault + ": " + ExceptionUtils.getStackTrace(e));
        }
        return fault.hasFired();
    }

    private void check(Fault fault) throws IOException, InterruptedException {
        bench.restore(bench.start());
        WatchedFiles files = WatchedFiles.ofThisJvm();
        files.open().clear();
        var memory = new WatchedMemory(fault::beforeMemory);
        Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
        // With one AU the steps keep their order. With two, a fault meets other work that is under way.
        Job job = bench.newJob(memory.newEngine(), fault.lasts() ? 2 : 1);

        JobReport report = files.watching(bench.sandbox().folder(), fault, job::run);

        awaitThreadsOtherThan(threadsBefore);
        memory.assertAllGivenBack();
        assertThat(files.open()).as("open files").isEmpty();
        boolean committed = report.result() == JobReport.Result.SUCCEEDED
                || !report.outputs().isEmpty();
        if (report.result() != JobReport.Result.SUCCEEDED) {
            failedJobs++;
            checkError(report, fault);
        }
        if (!committed) {
            assertThat(bench.snapshot().outputs()).isEqualTo(bench.start().outputs());
            if (fault.failedCall()
                    .map(call -> !fault.lasts() && NEVER_TIDYING.contains(call.kind()))
                    .orElse(true)) {
                bench.sandbox().assertTidy();
            }
        }
        boolean saysLoaded = Sandbox.messages(report.diagnostics()).contains("The database has committed");
        assertThat(bench.stateAfterRecovery())
                .isEqualTo(
                        committed
                                ? bench.newState()
                                : saysLoaded ? bench.stateWithOnlyTheDatabaseNew() : bench.oldState());
    }

    private void checkError(JobReport report, Fault fault) {
        String errors = Sandbox.messages(
                report.diagnostics().stream().filter(Diagnostic::isError).toList());
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        assertThat(errors).contains(fault.failedCall().isPresent() ? Fault.REASON : "--memory");
        Optional<FileCall> write = fault.failedCall().filter(call -> call.kind() == Kind.WRITE && !fault.lasts());
        if (write.isPresent()) {
            Path top = bench.sandbox().folder();
            Path disk = top.resolve(top.relativize(write.orElseThrow().path()).getName(0));
            assertThat(errors).contains(disk.toString());
            assertThat(errors.contains("--spill"))
                    .as(errors)
                    .isEqualTo(disk.equals(bench.sandbox().spill()));
        }
    }

    /** A pool's threads end a moment after it is shut down. */
    private static void awaitThreadsOtherThan(Set<Thread> before) throws InterruptedException {
        Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
        started.removeAll(before);
        // libdeflate's binding starts one on its first use, for the whole process.
        started.removeIf(thread -> thread.getName().startsWith("Cleaner-"));
        for (Thread thread : started) {
            thread.join(30_000);
            assertThat(thread.isAlive()).as("%s is alive", thread).isFalse();
        }
    }
}
