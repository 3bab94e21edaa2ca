package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Problem;
import dev.tarn.engine.JobReport.StageReport;
import dev.tarn.engine.config.Prices;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.ScanTotals;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.planner.physical.Stage;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds up what a job's stages did, and what it has cost. Any thread may read it while the job runs. */
final class Meter {
    private final JobOptions options;
    private final ScriptLines lines;

    /** By stage number, in the order in which they started. That of a running stage changes with each call. */
    private final Map<Integer, Supplier<StageReport>> stages = new LinkedHashMap<>();

    private final SortedMap<Integer, StageOutline> started = new TreeMap<>();
    private List<Stage> planned = List.of();
    private final List<StageMeter> running = new ArrayList<>();
    private final Set<String> filesRead = new HashSet<>();
    private final Map<String, Long> rowsByRejectsFile = new HashMap<>();

    private volatile OptionalLong startNanos = OptionalLong.empty();
    private volatile @Nullable Host host;
    private volatile double missedEarlier;
    private int cores;
    private boolean remote;
    private long rowsRead;
    private long rowsRejected;
    private long valuesNulled;
    private long linesLeftOut;
    private long bytesRead;
    private long spilledByEndedStages;

    /** The running stage that started first, or else the last that ran. */
    private volatile @Nullable StageMeter shown;

    Meter(JobOptions options, ScriptLines lines) {
        this.lines = lines;
        this.options = options;
    }

    /** Billing starts here, after compiling. */
    void start() {
        if (startNanos.isEmpty()) {
            startNanos = OptionalLong.of(System.nanoTime());
        }
    }

    /** Until the next start has a host, this one says which AUs the job lacks, also while no stage runs. */
    synchronized void runOn(Host next) {
        missedEarlier = auSecondsMissed();
        host = next;
    }

    /** The time so far stays on the bill, but nothing else that was done counts. */
    synchronized void startOver() {
        stages.clear();
        started.clear();
        planned = List.of();
        spilledByEndedStages = 0;
        rowsByRejectsFile.clear();
        rowsRead = 0;
        rowsRejected = 0;
        valuesNulled = 0;
        linesLeftOut = 0;
        bytesRead = 0;
    }

    private double auSecondsMissed() {
        Host current = host;
        return missedEarlier + (current == null ? 0 : current.auSecondsMissed());
    }

    private double seconds() {
        OptionalLong start = startNanos;
        return start.isPresent() ? StageMeter.seconds(System.nanoTime() - start.getAsLong()) : 0;
    }

    boolean hasReachedMaxCost() {
        return options.maxCost() != JobOptions.NO_LIMIT
                && startNanos.isPresent()
                && options.settings().prices().cost(options.au() * seconds() - auSecondsMissed()) >= options.maxCost();
    }

    Problem maxCostReached() {
        Prices prices = options.settings().prices();
        var amount = new DecimalFormat("0.####", DecimalFormatSymbols.getInstance(Locale.ROOT));
        return Problem.user(
                "The job was stopped, because its bill reached its limit of " + prices.currency()
                        + amount.format(options.maxCost()) + ".",
                "Raise --max-cost, or use fewer AUs. The fee for a job alone is " + prices.currency()
                        + amount.format(prices.perJob()) + ".");
    }

    /** Takes the plan's stages as they are now. */
    synchronized void expect(Collection<Stage> all) {
        planned = List.copyOf(all);
    }

    synchronized List<StageOutline> outlines() {
        var all = new TreeMap<>(started);
        planned.forEach(stage -> all.computeIfAbsent(stage.number(), unused -> StageOutline.of(stage, lines)));
        return List.copyOf(all.values());
    }

    /** The stage is recorded when the result is closed, whether or not it has succeeded. */
    synchronized StageMeter begin(StageLedger ledger, Host runningOn) {
        StageOutline outline = StageOutline.of(ledger.stage(), lines);
        started.put(outline.number(), outline);
        var meter = new StageMeter(ledger, outline, lines, startNanos.orElseThrow(), this::end);
        cores = runningOn.cores();
        remote = !runningOn.capacity().hasSpareSlots();
        running.add(meter);
        shown = running.get(0);
        stages.put(ledger.stage().number(), () -> meter.report(meter.equals(shown) ? newlySpilled() : 0));
        return meter;
    }

    /** Stages share their memory, so what goes to disk is put down to whichever ends next. */
    private long newlySpilled() {
        return requireNonNull(host).spilledBytes() - spilledByEndedStages;
    }

    private synchronized void end(StageMeter meter) {
        StageReport report = meter.report(newlySpilled());
        spilledByEndedStages += report.bytesSpilled();
        stages.put(report.number(), () -> report);
        running.remove(meter);
        shown = running.isEmpty() ? meter : running.get(0);
        if (!meter.ledger().stage().isSample()) {
            meter.ledger().scans().forEach(this::count);
            meter.ledger().filesReached().forEach(file -> filesRead.add(file.location()));
            bytesRead += meter.bytesReadOfFiles();
        }
    }

    private void count(ScanTotals scan) {
        rowsRead += scan.rowsRead();
        rowsRejected += scan.rowsDropped();
        valuesNulled += scan.valuesNulled();
        linesLeftOut += scan.linesLeftOut();
    }

    /** Of an extract that has been read to its end. */
    synchronized void countRejects(String file, long rows) {
        rowsByRejectsFile.merge(file, rows, Long::sum);
    }

    synchronized long rowsRejectedTo(String file) {
        return rowsByRejectsFile.getOrDefault(file, 0L);
    }

    Optional<Progress> progress() {
        return Optional.ofNullable(shown).map(StageMeter::progress);
    }

    synchronized JobReport report(
            JobReport.Result result,
            List<JobReport.Output> outputs,
            List<QueryResult> results,
            List<JobReport.Rejects> rejects,
            List<JobReport.Ignored> ignored,
            List<Diagnostic> diagnostics) {
        List<StageReport> all = stages.values().stream().map(Supplier::get).toList();
        return new JobReport(
                result,
                options.au(),
                cores,
                remote,
                seconds(),
                auSecondsMissed(),
                options.settings().prices(),
                rowsRead,
                rowsRejected,
                valuesNulled,
                linesLeftOut,
                bytesRead,
                filesRead.size(),
                all.stream().mapToLong(StageReport::bytesSpilled).sum(),
                all,
                outputs,
                results,
                rejects,
                ignored,
                diagnostics);
    }
}
