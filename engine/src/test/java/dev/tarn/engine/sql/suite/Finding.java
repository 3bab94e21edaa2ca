package dev.tarn.engine.sql.suite;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What became of one query. It is kept as a line of tab-separated fields. */
record Finding(Verdict verdict, String query, String tarn, String duckDb) {
    static Finding parse(String line) {
        String[] fields = line.split("\t", -1);
        return new Finding(Verdict.valueOf(fields[0]), fields[1], fields[2], fields[3]);
    }

    String line() {
        return Stream.of(verdict.name(), query, tarn, duckDb)
                .map(field -> field.replaceAll("[\\s\\p{Cntrl}\\p{Cs}]+", " "))
                .collect(Collectors.joining("\t"));
    }

    /** The first sentence of Tarn's error. */
    String cause() {
        return tarn.replaceFirst("(?s).*?error: ", "").replaceFirst("(?s)\\.\\s.*", ".");
    }
}
