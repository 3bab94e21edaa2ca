package dev.tarn.connectors.text;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for the row that names the declared columns, in any order and letter case. Title rows may stand above it. */
public final class HeaderSearch {
    public static final int MOST_TITLE_ROWS = 100;
    public static final int ABSENT = -1;

    /** The first column of text whose rows have one field more than its header. */
    public static final String ROW_NAMES = "row_names";

    private static final Pattern SPACES = Pattern.compile("[\\h\\v]+");
    private static final Pattern USABLE = Pattern.compile("\\P{Cntrl}{1,128}");
    private static final Pattern NUMBERED = Pattern.compile("column(0|[1-9]\\d{0,3})");

    private final List<Field> fields;
    private final Format format;
    private final ReadOptions options;
    private final List<String> wanted;
    private List<String> closest = List.of();
    private long closestMatches;

    /**
     * A row that can be the header.
     *
     * @param positions of each column in it, or {@link #ABSENT}
     * @param isCertain if not, a later row may match more of the columns
     */
    public record Match(List<Integer> positions, boolean isCertain) {}

    public HeaderSearch(List<Field> fields, Plan.Extract plan) {
        this.fields = fields;
        format = plan.format();
        options = plan.options();
        wanted = keys(fields.stream().map(Field::name).toList());
    }

    /** A header's cell may be wrapped or padded to suit the eye. */
    private static String onOneLine(String name) {
        return SPACES.matcher(name).replaceAll(" ").strip();
    }

    /** Names that are equal in this are one. */
    public static String keyOf(String name) {
        return onOneLine(name).toLowerCase(Locale.ROOT);
    }

    private static List<String> keys(List<String> names) {
        return names.stream().map(HeaderSearch::keyOf).toList();
    }

    public static boolean isUsableName(String name) {
        return USABLE.matcher(name).matches();
    }

    /** A different name for each of so many fields. One with none is called by its number, and a repeated one gets a suffix. */
    public static List<String> namesOf(List<String> header, int width, Format format) {
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (int field = 0; field < width; field++) {
            String given = field < header.size() ? onOneLine(header.get(field)) : "";
            String base = isUsableName(given) ? given : "column" + (field + firstNumber(format));
            String name = base;
            for (int repeat = 1; !taken.add(keyOf(name)); repeat++) {
                name = base + "_" + (repeat == 1 && !format.isForSql() ? "" : repeat);
            }
            names.add(name);
        }
        return names;
    }

    public static boolean hasRowNames(List<String> header) {
        return header.stream().map(HeaderSearch::keyOf).anyMatch(ROW_NAMES::equals);
    }

    public static List<String> afterRowNames(List<String> header) {
        return Stream.concat(Stream.of(ROW_NAMES), header.stream()).toList();
    }

    /** SQL counts columns as DuckDB does. */
    private static int firstNumber(Format format) {
        return format.isForSql() ? 0 : 1;
    }

    /** Up to its last cell that holds anything. */
    public static int filledWidth(List<String> row) {
        int width = row.size();
        while (width > 0 && row.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** Present if the row can be the header, and matches more columns than any before it. */
    public Optional<Match> matchOf(List<String> row) throws UnreadableFile {
        List<String> keys = keys(row);
        long matches = wanted.stream().filter(new HashSet<>(keys)::contains).count();
        boolean isCloser = matches > closestMatches;
        if (isCloser || (closestMatches == 0 && filled(row) > filled(closest))) {
            closest = row;
            closestMatches = matches;
        }
        if (!isCloser) {
            return Optional.empty();
        }
        List<Integer> positions = positionsIn(row);
        if (!positions.contains(ABSENT)) {
            refuseRepeats(keys, positions);
            return Optional.of(new Match(positions, true));
        }
        if (!isPartlyHeader(row, matches) || missingFrom(row).anyMatch(field -> !options.mayLack(field))) {
            return Optional.empty();
        }
        refuseRepeats(keys, positions);
        return Optional.of(new Match(positions, matches > 1 && matches == filled(row)));
    }

    private boolean isPartlyHeader(List<String> row, long matches) {
        return matches > 0 && 2 * matches >= Math.min(wanted.size(), filled(row));
    }

    /** Where rows may be short, so may the header, and its last columns are then called by their numbers. */
    private List<Integer> positionsIn(List<String> row) {
        int numbered = wanted.stream()
                .map(NUMBERED::matcher)
                .filter(name -> options.table().padShortRows() && name.matches())
                .mapToInt(name -> Integer.parseInt(name.group(1)) + 1 - firstNumber(format))
                .max()
                .orElse(0);
        Map<String, Integer> places = new HashMap<>();
        List<String> keys = keys(namesOf(row, Math.max(row.size(), numbered), format));
        Plan.leading(row.size()).forEach(field -> places.putIfAbsent(keyOf(row.get(field)), field));
        Plan.leading(keys.size()).forEach(field -> places.putIfAbsent(keys.get(field), field));
        return wanted.stream().map(name -> places.getOrDefault(name, ABSENT)).toList();
    }

    /** A script that reads only one of two columns with one name may mean either. */
    private void refuseRepeats(List<String> keys, List<Integer> positions) throws UnreadableFile {
        Set<Integer> read = new HashSet<>(positions);
        Set<String> declared = new HashSet<>(wanted);
        for (int field = 0; field < keys.size(); field++) {
            if (!read.contains(field) && declared.contains(keys.get(field))) {
                String name = fields.get(wanted.indexOf(keys.get(field))).name();
                throw new UnreadableFile(
                        "its header names '" + name + "' twice",
                        Wording.of(
                                "Declare the second as ",
                                new Wording("[" + name + "_]", "'" + name + "_1'"),
                                " too, or read the file by position, with ",
                                option("header", false),
                                ", from the row below."));
            }
        }
    }

    private static long filled(List<String> row) {
        return row.stream().filter(name -> !name.isEmpty()).count();
    }

    private Stream<Field> missingFrom(List<String> row) {
        List<Integer> positions = positionsIn(row);
        return IntStream.range(0, fields.size())
                .filter(field -> positions.get(field) == ABSENT)
                .mapToObj(fields::get);
    }

    /** Says what is missing from the closest row so far. {@code where} completes "in the first rows of …", and any hints follow the fix. */
    public UnreadableFile notFound(String where, String... hints) {
        List<Field> missing = missingFrom(closest)
                .filter(field -> !isPartlyHeader(closest, closestMatches) || !options.mayLack(field))
                .toList();
        return new UnreadableFile(
                "no header in the first " + MOST_TITLE_ROWS + " rows of " + where + " has "
                        + (missing.isEmpty() ? fields : missing)
                                .stream().map(Field::name).collect(Collectors.joining("', '", "'", "'"))
                        + ". The closest row has " + Excerpts.list(closest),
                Wording.of(
                        "Spell the columns as the header does",
                        Wording.onlyInUsql(", in [brackets] if need be"),
                        ". ",
                        isPartlyHeader(closest, closestMatches)
                                ? UnreadableFile.FOR_MISSING_COLUMN
                                : Wording.of(
                                        "If there is no header, use ",
                                        option("header", false),
                                        ".",
                                        Wording.onlyInUsql(" tarn peek prints the options that the file needs.")),
                        Stream.of(hints).map(hint -> " " + hint).collect(Collectors.joining())));
    }
}
