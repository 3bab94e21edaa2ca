package dev.tarn.connectors.iceberg;

import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Problem;
import dev.tarn.core.lake.LakeStorage;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a table's latest metadata file with no catalog to ask. */
final class CurrentMetadata {
    static final String FOLDER = "metadata/";

    /** A file system's table commits by a rename to the next such name. */
    private static final Pattern RENAMED = Pattern.compile("v(\\d{1,18})(\\.gz)?\\.metadata\\.json(\\.gz)?");

    /** A catalog's writer makes such a file before it tries to commit. */
    private static final Pattern PROPOSED = Pattern.compile("(\\d{1,18})-.*\\.metadata\\.json(\\.gz)?");

    private static final String NAME_IT =
            "Give iceberg_scan the path of the metadata file that the table's catalog names.";

    private CurrentMetadata() {}

    static String find(LakeLog log, Consumer<Problem> warnings) throws IOException {
        List<String> names = log.storage().list(FOLDER).stream()
                .map(LakeStorage.Listed::name)
                .toList();
        NavigableMap<Long, List<String>> renamed = byNumber(names, RENAMED);
        NavigableMap<Long, List<String>> proposed = byNumber(names, PROPOSED);
        if (renamed.isEmpty() && proposed.isEmpty()) {
            throw log.failure(
                    "there is no metadata file in its " + FOLDER,
                    "Name the folder that holds " + FOLDER + ", or a metadata file.");
        }
        List<String> latest = Stream.of(renamed, proposed)
                .filter(files -> !files.isEmpty())
                .flatMap(files -> files.lastEntry().getValue().stream())
                .toList();
        // Each table that was ever made in the folder has counted from 0.
        List<String> rivals = latest.size() > 1 ? latest : proposed.getOrDefault(0L, List.of());
        if (rivals.size() > 1) {
            throw log.failure("only its catalog knows which of " + Excerpts.list(rivals) + " counts", NAME_IT);
        }
        if (renamed.isEmpty()) {
            warnings.accept(Problem.user(
                    "The Iceberg table " + log.storage().name() + " is read as " + latest.get(0)
                            + " has it. That is its latest metadata file, but only its catalog knows that it was committed.",
                    NAME_IT));
        }
        return latest.get(0);
    }

    private static NavigableMap<Long, List<String>> byNumber(List<String> names, Pattern form) {
        return names.stream()
                .map(form::matcher)
                .filter(Matcher::matches)
                .collect(Collectors.groupingBy(
                        name -> Long.valueOf(name.group(1)),
                        TreeMap::new,
                        Collectors.mapping(Matcher::group, Collectors.toList())));
    }
}
