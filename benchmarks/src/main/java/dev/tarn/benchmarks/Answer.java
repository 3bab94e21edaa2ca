package dev.tarn.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** A digest of the headline job's output that ignores the order of its rows and of each row's topics. */
record Answer(long users, long pairs, long checksum) {
    static Answer of(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return of(lines.parallel());
        }
    }

    static Answer of(Stream<String> lines) {
        return lines.map(Answer::ofLine).reduce(new Answer(0, 0, 0), Answer::plus);
    }

    private static Answer ofLine(String line) {
        int tab = line.indexOf('\t');
        long user = hash(line.substring(0, tab));
        String[] topics = line.substring(tab + 1).split(",", -1);
        return new Answer(
                1,
                topics.length,
                Arrays.stream(topics)
                        .mapToLong(topic -> ClickLog.scramble(31 * user + hash(topic)))
                        .sum());
    }

    private static long hash(String text) {
        return text.chars().asLongStream().reduce(1, (hash, character) -> ClickLog.scramble(hash + character));
    }

    private Answer plus(Answer other) {
        return new Answer(users + other.users, pairs + other.pairs, checksum + other.checksum);
    }
}
