package dev.tarn.engine.peek;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Compression;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.planner.files.FilePattern;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.files.Storage;
import dev.tarn.planner.files.VirtualValues;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The data files that a path, a folder, an archive or a pattern leads to.
 *
 * @param path by which a script reads just those
 * @param notes of the files that were left out
 */
record PeekedFiles(List<FoundFile> files, String path, List<FilePattern.Hole> holes, List<String> notes) {
    private static final int MOST_FOLDER_LEVELS = 32;
    private static final Pattern STARS = Pattern.compile("(\\*\\*)(?=/)|\\*+");
    private static final Pattern PARTITION = Pattern.compile("([\\p{L}_][\\p{L}\\d_]*)=.*");

    /** {@code name} is the path as the user gave it, and {@code resolver} says where such a one leads. */
    static PeekedFiles at(String name, Function<String, Location> resolver, Storage storage) throws IOException {
        if (FilePattern.isPattern(name) && (name.contains("://") || !storage.exists(resolver.apply(name)))) {
            var pattern = new FilePattern(name);
            Location start = resolver.apply(pattern.fixedStart());
            return new PeekedFiles(
                    pattern.list(start, storage), inside(start, pattern.rest()), pattern.holes(), List.of());
        }
        Location location = resolver.apply(name);
        if (name.contains("*") && !Location.Remote.isWeb(name) && !storage.exists(location)) {
            // A glob, as a shell and SQL write it.
            return at(
                    STARS.matcher(name).replaceAll(stars -> stars.group(1) == null ? "{*}" : "{**}"),
                    resolver,
                    storage);
        }
        Optional<Place> place = storage.at(location);
        if (place.isPresent()
                && place.orElseThrow().hasBytes()
                && !place.orElseThrow().isArchive()) {
            return new PeekedFiles(
                    List.of(new FoundFile(place.orElseThrow(), name, Map.of())),
                    scriptPathOf(location),
                    List.of(),
                    List.of());
        }
        if (!storage.exists(location)) {
            throw new NoSuchFileException(name);
        }
        return inFolder(
                name,
                location,
                place.isPresent()
                        ? place.orElseThrow()
                        : storage.folderAt(location).orElseThrow(),
                storage);
    }

    /** Takes the files of the commonest extension, by a pattern. */
    private static PeekedFiles inFolder(String name, Location folder, Place place, Storage storage) throws IOException {
        List<List<String>> all = new ArrayList<>();
        walk(place, List.of(), all);
        List<List<String>> candidates = all.stream()
                .filter(steps -> !Place.isDocument(steps.get(steps.size() - 1)))
                .toList();
        List<List<String>> chosen = candidates.stream()
                .collect(Collectors.groupingBy(PeekedFiles::extensionOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElseThrow(() -> Peek.noRows(name));
        if (place.isArchive() && chosen.size() == all.size()) {
            return new PeekedFiles(
                    new FoundFile(place, name, Map.of()).dataFiles(), scriptPathOf(folder), List.of(), List.of());
        }
        String rest = patternFor(chosen);
        List<String> others = all.stream()
                .filter(steps -> !chosen.contains(steps))
                .map(steps -> String.join("/", steps))
                .toList();
        List<String> notes = others.isEmpty()
                ? List.of()
                : List.of("These files are left out, since they are documents or of another kind: "
                        + Excerpts.list(others) + ".");
        var pattern = new FilePattern(name.replaceFirst("/*$", "/").replace("{", "%7B") + rest);
        Location start = folder;
        for (String step :
                chosen.get(0).subList(0, StringUtils.countMatches(StringUtils.substringBefore(rest, "{"), '/'))) {
            start = start.resolve(step);
        }
        List<FoundFile> files = pattern.list(start, storage);
        if (files.size() > chosen.size()) {
            throw JobFailure.user(
                    name + " has documents among its data files, with the same extension: " + Excerpts.list(others)
                            + ".",
                    "Name a file, or a pattern such as data{*}.txt.");
        }
        return new PeekedFiles(files, inside(folder, rest), pattern.holes(), notes);
    }

    private static void walk(Place folder, List<String> above, List<List<String>> files) throws IOException {
        for (Place child : above.size() < MOST_FOLDER_LEVELS ? folder.children("") : List.<Place>of()) {
            List<String> steps =
                    Stream.concat(above.stream(), Stream.of(child.name())).toList();
            if (Place.isHidden(child.name())) {
                continue;
            }
            if (child.hasBytes()) {
                files.add(steps);
            } else {
                walk(child, steps, files);
            }
        }
    }

    private static String extensionOf(List<String> steps) {
        String name = steps.get(steps.size() - 1);
        String plain = Compression.of(name).removeFrom(name);
        return name.substring(plain.contains(".") ? plain.lastIndexOf('.') : plain.length());
    }

    /** What their names start with is spelled out, and a folder such as {@code day=3} fills a column. */
    private static String patternFor(List<List<String>> files) {
        String extension = extensionOf(files.get(0));
        String start = StringUtils.getCommonPrefix(files.stream()
                .map(Iterables::getLast)
                .map(name -> name.substring(0, name.length() - extension.length()))
                .toArray(String[]::new));
        String last = escaped(start.replaceFirst("\\P{L}.*", "")) + "{*}" + escaped(extension);
        if (files.stream().map(List::size).distinct().count() > 1) {
            return "{**}/" + last;
        }
        return IntStream.range(0, files.get(0).size() - 1)
                .mapToObj(level -> folderPattern(files.stream()
                                .map(steps -> steps.get(level))
                                .distinct()
                                .toList()) + "/")
                .collect(Collectors.joining("", "", last));
    }

    private static String folderPattern(List<String> names) {
        Matcher partition = PARTITION.matcher(names.get(0));
        if (partition.matches() && names.stream().allMatch(name -> name.startsWith(partition.group(1) + "="))) {
            return partition.group(1) + "={" + partition.group(1) + "}";
        }
        return names.size() == 1 ? escaped(names.get(0)) : "{*}";
    }

    private static String escaped(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    private static String inside(Location folder, String rest) {
        return scriptPathOf(folder).replaceFirst("/*$", "/") + rest;
    }

    /** Under the current folder, which is the default root, or else absolute. A URI escapes quotes and braces too. */
    private static String scriptPathOf(Location location) {
        if (location instanceof Location.Remote remote) {
            return remote.isOnWeb()
                    ? remote.toString()
                    : remote.store() + "/" + escaped(remote.key()).replace("%2F", "/");
        }
        URI relative = Path.of("")
                .toAbsolutePath()
                .toUri()
                .relativize(Path.of(location.text()).toUri());
        return relative.isAbsolute() ? relative.toString() : "/" + relative;
    }

    List<Field> virtual() {
        return holes.stream()
                .map(FilePattern.Hole::column)
                .distinct()
                .map(name -> new Field(name, VirtualValues.typeOf(name, holes, files)))
                .toList();
    }
}
