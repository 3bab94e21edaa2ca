package dev.tarn.connectors.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.lake.LakeStorage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds a table's latest metadata file with no catalog to ask. */
final class CurrentMetadata {
    static final String FOLDER = "metadata/";

    /** A file system's table commits by a rename to the next such name. */
    private static final Pattern RENAMED = Pattern.compile("v(\\d{1,18})(\\.gz)?\\.metadata\\.json(\\.gz)?");

    /** A catalog's writer makes such a file before it tries to commit. */
    private static final Pattern PROPOSED = Pattern.compile("(\\d{1,18})-.*\\.metadata\\.json(\\.gz)?");

    private static final String HINT = "version-hint.text";
    private static final int LONGEST_HINT = 1024;

    private static final String NAME_IT =
            "Give iceberg_scan the path of the metadata file that the table's catalog names.";

    private CurrentMetadata() {}

    static String find(LakeLog log) throws IOException {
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
        String file = latest.get(0);
        if (renamed.isEmpty() && !(names.contains(HINT) && isHinted(file, log.storage()))) {
            throw log.failure(
                    "only its catalog knows whether its latest metadata file was committed, or is of a write that failed or still runs",
                    NAME_IT + " If every write has succeeded, that is iceberg_scan('"
                            + (StringUtils.stripEnd(log.storage().name(), "/") + "/" + FOLDER + file).replace("'", "''")
                            + "').");
        }
        return file;
    }

    /** A hint is written after a commit, so it proves that one. It may be out of date, so it chooses no older file. */
    private static boolean isHinted(String file, LakeStorage storage) throws IOException {
        try (InputStream in = storage.open(storage.describe(FOLDER + HINT), 0)) {
            String hint = new String(in.readNBytes(LONGEST_HINT), UTF_8).strip();
            return file.equals(hint) || file.startsWith(hint + ".");
        }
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
