package dev.tarn.planner.files;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathValues;
import dev.tarn.core.store.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A path whose folders and file name may hold wildcards and virtual columns. Only <code>{**}</code> reaches across a slash. */
public final class FilePattern {
    static final Pattern HOLE = Pattern.compile("\\{([^{}:]*)(?::([^{}]*))?}");
    static final String ANY_FOLDERS = "{**}";
    private static final List<String> DATE_PARTS =
            List.of("yyyy", "MM", "M", "dd", "d", "HH", "H", "mm", "m", "ss", "s");

    private static final Pattern DATE_TOKEN = Pattern.compile("(.)\\1*");

    private final String fixedStart;
    private final String rest;
    private final List<Segment> segments = new ArrayList<>();

    /** A virtual column, and for a date which part of it; otherwise the part is empty. */
    public record Hole(String column, String part) {}

    /**
     * The part between two slashes.
     *
     * @param prefix what every name that it matches starts with
     * @param hides the names that it passes over although they match
     * @param atAnyDepth whether it follows a wildcard for any folders
     */
    record Segment(
            String text, String prefix, Pattern regex, List<Hole> holes, Predicate<String> hides, boolean atAnyDepth) {}

    FilePattern(String fixedStart, String rest, List<Segment> segments) {
        this.fixedStart = fixedStart;
        this.rest = rest;
        this.segments.addAll(segments);
    }

    /** Throws a {@link JobFailure} if the pattern is malformed. */
    public FilePattern(String pattern) {
        String path = pattern.replace('\\', '/');
        fixedStart = pattern.substring(0, path.lastIndexOf('/', path.indexOf('{')) + 1);
        rest = path.substring(fixedStart.length());
        boolean atAnyDepth = false;
        for (String segment : rest.split("/+", -1)) {
            if (!segment.equals(ANY_FOLDERS)) {
                segments.add(parse(segment, atAnyDepth));
            }
            atAnyDepth = segment.equals(ANY_FOLDERS);
        }
        if (atAnyDepth) {
            segments.add(parse("{*}", true));
        }
    }

    public static boolean isPattern(String path) {
        return path.contains("{");
    }

    /** The folders before the first hole, as the script spells them. */
    public String fixedStart() {
        return fixedStart;
    }

    /** All that follows the fixed start. */
    public String rest() {
        return rest;
    }

    static String columnOf(MatchResult hole) {
        return hole.group(1).replaceAll("^\\[|]$", "");
    }

    static String formatOf(MatchResult hole) {
        return Objects.requireNonNullElse(hole.group(2), "");
    }

    public List<Hole> holes() {
        return segments.stream().flatMap(segment -> segment.holes().stream()).toList();
    }

    private static Segment parse(String segment, boolean atAnyDepth) {
        var regex = new StringBuilder();
        List<Hole> holes = new ArrayList<>();
        Matcher hole = HOLE.matcher(segment);
        int done = 0;
        while (hole.find()) {
            regex.append(literal(segment.substring(done, hole.start())));
            done = hole.end();
            if (hole.group(1).equals("**")) {
                throw JobFailure.user(
                        "{**} stands for whole folders, so nothing else may be between its slashes.",
                        "Write it as in \"/logs/{**}/{*}.csv\".");
            } else if (!formatOf(hole).isEmpty()) {
                regex.append("(?:" + PathValues.NULL + "|" + date(hole, holes) + ")");
            } else if (hole.group(1).equals("*")) {
                regex.append(".*");
            } else {
                holes.add(new Hole(columnOf(hole), ""));
                regex.append("(.*?)");
            }
        }
        return new Segment(
                segment,
                Location.decode(segment.replaceFirst("(?s)\\{.*", "")),
                Pattern.compile(regex + literal(segment.substring(done)), Pattern.DOTALL),
                holes,
                name -> segment.startsWith("{") && Place.isHidden(name),
                atAnyDepth);
    }

    /** Adds a hole for each part in the format, and returns a group for each. */
    private static String date(MatchResult hole, List<Hole> holes) {
        var regex = new StringBuilder();
        for (String part : DATE_TOKEN
                .matcher(formatOf(hole))
                .results()
                .map(MatchResult::group)
                .toList()) {
            if (DATE_PARTS.contains(part) && !hole.group(1).equals("*")) {
                holes.add(new Hole(columnOf(hole), part));
                regex.append(part.length() == 1 ? "(\\d{1,2})" : "(\\d{" + part.length() + "})");
            } else if (part.matches("[-_.T]")) {
                regex.append(Pattern.quote(part));
            } else {
                throw JobFailure.user(
                        hole.group() + " is not a part of a date.",
                        "Write {name} for any text, or after the colon some of " + String.join(" ", DATE_PARTS) + ".");
            }
        }
        return regex.toString();
    }

    private static String literal(String text) {
        if (text.contains("{") || text.contains("}")) {
            throw JobFailure.user(
                    "A brace in this path is not paired.",
                    "Write {*} or {name}. Percent-encode a brace that is part of a name.");
        }
        return Pattern.quote(Location.decode(text));
    }

    /** The files under the folder that {@link #fixedStart} leads to, in the order of their names. */
    public List<FoundFile> list(Location start, Storage storage) throws IOException {
        List<FoundFile> found = storage.folderAt(start).stream()
                .map(place -> new FoundFile(place, fixedStart.replace('\\', '/'), Map.of()))
                .toList();
        for (int index = 0; index < segments.size(); index++) {
            Segment segment = segments.get(index);
            // An archive is entered only where the pattern spells one, since its unpacked copy may lie beside it.
            boolean intoArchives =
                    index == 0 || Place.isArchiveName(segments.get(index - 1).text());
            found = FoundFile.expand(
                    found,
                    parent -> intoArchives || !parent.place().isArchive()
                            ? matches(parent, segment, storage)
                            : List.of());
        }
        if (segments.stream().anyMatch(Segment::atAnyDepth)) {
            found = onceEachInOrder(found);
        }
        return FoundFile.expand(found, last -> last.place().hasBytes() ? last.dataFiles() : List.of());
    }

    /** Whether it would find a file with this path under its fixed start, or could find any in such a folder. */
    public boolean reaches(List<String> steps, boolean isFolder) {
        return reaches(steps, isFolder, 0);
    }

    private boolean reaches(List<String> steps, boolean isFolder, int next) {
        if (steps.isEmpty() || next == segments.size()) {
            return steps.isEmpty() && isFolder == (next < segments.size());
        }
        Segment segment = segments.get(next);
        List<String> below = steps.subList(1, steps.size());
        return (segment.regex().matcher(steps.get(0)).matches() && reaches(below, isFolder, next + 1))
                || (segment.atAnyDepth() && reaches(below, isFolder, next));
    }

    /** With two <code>{**}</code>, one path may match in several ways. Entries of a zip archive may share a name. */
    private static List<FoundFile> onceEachInOrder(List<FoundFile> found) {
        Set<Map.Entry<String, Place>> seen = new HashSet<>();
        return found.stream()
                .filter(file -> seen.add(Map.entry(file.name(), file.place())))
                .sorted(Comparator.comparing(file -> file.name().replace('/', '\0')))
                .toList();
    }

    private static List<FoundFile> matches(FoundFile parent, Segment segment, Storage storage) throws IOException {
        List<FolderWalk.Listed> folders = segment.atAnyDepth()
                ? FolderWalk.from(parent, storage)
                : List.of(new FolderWalk.Listed(parent, parent.place().children(segment.prefix())));
        return folders.stream()
                .flatMap(listed ->
                        listed.children().stream().flatMap(child -> match(listed.folder(), child, segment).stream()))
                .filter(match -> !storage.hides(match.place().location()))
                .toList();
    }

    private static Optional<FoundFile> match(FoundFile parent, Place child, Segment segment) {
        Matcher matcher = segment.regex().matcher(child.name());
        if (segment.hides().test(child.name()) || !matcher.matches()) {
            return Optional.empty();
        }
        Map<Hole, String> texts = new HashMap<>(parent.texts());
        for (int group = 1; group <= segment.holes().size(); group++) {
            String text = Objects.requireNonNullElse(matcher.group(group), PathValues.NULL);
            String earlier = texts.put(segment.holes().get(group - 1), text);
            if (earlier != null && !earlier.equals(text)) {
                return Optional.empty();
            }
        }
        return Optional.of(parent.child(child, texts));
    }
}
