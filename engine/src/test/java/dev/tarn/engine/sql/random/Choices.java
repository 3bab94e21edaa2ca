package dev.tarn.engine.sql.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The seeded choices of one query, and its fresh names. */
final class Choices {
    private final SplittableRandom random;
    private int names;

    Choices(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T among(List<T> options) {
        return options.get(below(options.size()));
    }

    String among(String... options) {
        return among(List.of(options));
    }

    Domain domain() {
        return oneIn(2) ? Domain.INTEGER : among(List.of(Domain.values()));
    }

    <T> List<T> several(int least, int most, Supplier<T> one) {
        return Stream.generate(one)
                .limit((long) least + below(most - least + 1))
                .toList();
    }

    String newName(String start) {
        return start + names++;
    }

    static String list(List<Term> terms) {
        return terms.stream().map(Term::text).collect(joining(", "));
    }
}
