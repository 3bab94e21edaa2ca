package dev.tarn.engine.advice;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.JobReport.StageReport;
import dev.tarn.engine.config.Prices;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** A job as its graph of stages, and the time outside them that no AU shortens. */
final class JobModel {
    private final Prices prices;
    private final NavigableMap<Integer, StageModel> stages = new TreeMap<>();
    /** For each stage, those that await it. A recursion can have too many stages to look through all for each. */
    private final ListMultimap<Integer, Integer> awaiting = ArrayListMultimap.create();

    private final double outsideStages;

    /** The run's time in stages over the replay's. It is 1 unless stages overlapped, where the replay is only near. */
    private final double unexplained;

    /** A stage in a replay. By itself it would keep {@code width} AUs busy for the time that it has left. */
    private static final class Running {
        final StageModel stage;
        final double width;
        double secondsLeft;
        double pace;

        Running(StageModel stage, int au) {
            this.stage = stage;
            secondsLeft = stage.secondsOn(au);
            width = stage.widthOn(au);
        }
    }

    JobModel(JobReport report) {
        prices = report.prices();
        ListMultimap<Integer, StageReport> overlapping = overlapping(report.stages());
        for (StageReport stage : report.stages()) {
            double secondsOfOthers = overlapping.get(stage.number()).stream()
                    .flatMap(other -> other.vertexTimes().stream())
                    .mapToDouble(time -> overlap(stage, time.start(), time.seconds()))
                    .sum();
            stages.put(
                    stage.number(),
                    new StageModel(stage, secondsOfOthers, report.au(), report.cores(), !report.remote()));
        }
        stages.forEach((number, stage) ->
                stage.awaits().stream().filter(stages::containsKey).forEach(awaited -> awaiting.put(awaited, number)));
        outsideStages = report.seconds() - spanOf(report.stages());
        unexplained =
                spanOf(report.stages()) / Math.max(Double.MIN_NORMAL, replay(Math.min(report.au(), report.cores())));
    }

    /** For each stage, the others that ran during it. They come in the order of their starts. */
    private static ListMultimap<Integer, StageReport> overlapping(List<StageReport> stages) {
        ListMultimap<Integer, StageReport> others = ArrayListMultimap.create();
        List<StageReport> running = new ArrayList<>();
        for (StageReport stage : stages) {
            running.removeIf(earlier -> earlier.start() + earlier.seconds() <= stage.start());
            others.putAll(stage.number(), running);
            running.forEach(earlier -> others.put(earlier.number(), stage));
            running.add(stage);
        }
        return others;
    }

    private static double overlap(StageReport stage, double start, double seconds) {
        return Math.max(0, Math.min(stage.start() + stage.seconds(), start + seconds) - Math.max(stage.start(), start));
    }

    /** The time during which any of them ran. They come in the order of their starts. */
    private static double spanOf(List<StageReport> stages) {
        double span = 0;
        double end = 0;
        for (StageReport stage : stages) {
            span += Math.max(0, stage.start() + stage.seconds() - Math.max(end, stage.start()));
            end = Math.max(end, stage.start() + stage.seconds());
        }
        return span;
    }

    double secondsOn(int au) {
        return outsideStages + unexplained * replay(au);
    }

    /** Starts each stage when those that it awaits have ended, and gives the AUs to the lowest numbers first, as a host does. */
    private double replay(int au) {
        Multiset<Integer> waiting = HashMultiset.create(awaiting.values());
        var ready = new TreeSet<>(Sets.difference(stages.keySet(), waiting.elementSet()));
        var running = new TreeMap<Integer, Running>();
        double now = 0;
        while (!ready.isEmpty() || !running.isEmpty()) {
            while (!ready.isEmpty() && running.size() < au) {
                int number = requireNonNull(ready.pollFirst());
                running.put(number, new Running(requireNonNull(stages.get(number)), au));
            }
            share(running.values(), au);
            Map.Entry<Integer, Running> next = Collections.min(
                    running.entrySet(),
                    Comparator.comparingDouble(entry -> entry.getValue().secondsLeft / entry.getValue().pace));
            double seconds = next.getValue().secondsLeft / next.getValue().pace;
            int ended = next.getKey();
            running.remove(ended);
            for (int later : awaiting.get(ended)) {
                if (waiting.remove(later, 1) == 1) {
                    ready.add(later);
                }
            }
            running.values().forEach(other -> other.secondsLeft -= seconds * other.pace);
            now += seconds;
        }
        return now;
    }

    private static void share(Collection<Running> running, int au) {
        double busy =
                Math.min(au, running.stream().mapToDouble(one -> one.width).sum());
        double free = au;
        for (Running one : running) {
            double given = Math.min(free, one.width);
            free -= given;
            one.pace = given
                    / one.width
                    * one.stage.crowding(au, 0)
                    / one.stage.crowding(au, Math.max(0, busy - one.width));
        }
    }

    Advice.Choice choice(int au) {
        double seconds = secondsOn(au);
        return new Advice.Choice(au, seconds, prices.cost(au * seconds));
    }
}
