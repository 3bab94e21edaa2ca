package dev.tarn.engine.advice;

import dev.tarn.engine.JobReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/**
 * What a finished job would take and cost on other numbers of AUs.
 *
 * @param curve by rising AUs
 * @param fastest the fewest AUs that are about as fast as any number
 * @param balanced the least product of time and cost: past it, AUs add more to the bill than they take off the time
 */
public record Advice(List<Choice> curve, Choice cheapest, Choice balanced, Choice fastest) {
    private static final int MOST_AUS = 1024;

    /** Smaller differences are within the error of a prediction, and no reason to buy more. */
    private static final double TOLERANCE = 1.05;

    public record Choice(int au, double seconds, double cost) {}

    /** Empty unless the job succeeded, since part of a job says little of the rest. */
    public static Optional<Advice> on(JobReport report) {
        if (report.result() != JobReport.Result.SUCCEEDED || report.stages().isEmpty()) {
            return Optional.empty();
        }
        var model = new JobModel(report);
        double leastSeconds = model.secondsOn(MOST_AUS);
        List<Choice> curve = new ArrayList<>();
        int pastFastest = 0;
        for (int au : candidates(report.au())) {
            // The curve goes on a little where it is flat, to show that it is.
            if (pastFastest <= 2 || au == report.au()) {
                Choice choice = model.choice(au);
                curve.add(choice);
                pastFastest += choice.seconds() <= leastSeconds * TOLERANCE ? 1 : 0;
            }
        }
        return Optional.of(new Advice(
                List.copyOf(curve),
                Collections.min(curve, Comparator.comparingDouble(Choice::cost)),
                fewestAusNearLeast(curve, choice -> choice.seconds() * choice.cost()),
                fewestAusNearLeast(curve, Choice::seconds)));
    }

    public static Choice predict(JobReport report, int au) {
        return new JobModel(report).choice(au);
    }

    /** 1, 2, 3, 4, 6, 8, 12 and so on, and what the job had. */
    private static SortedSet<Integer> candidates(int actual) {
        var counts = new TreeSet<>(List.of(actual, MOST_AUS));
        for (int power = 1; power < MOST_AUS; power *= 2) {
            counts.add(power);
            counts.add(power * 3 / 2);
        }
        return counts;
    }

    private static Choice fewestAusNearLeast(List<Choice> curve, ToDoubleFunction<Choice> measure) {
        double least = curve.stream().mapToDouble(measure).min().orElseThrow();
        return curve.stream()
                .filter(choice -> measure.applyAsDouble(choice) <= least * TOLERANCE)
                .findFirst()
                .orElseThrow();
    }
}
