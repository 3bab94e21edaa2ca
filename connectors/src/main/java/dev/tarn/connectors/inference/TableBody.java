package dev.tarn.connectors.inference;

import dev.tarn.connectors.text.TotalRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the rows of a table are like, as the later half of its first ones shows. Any row can be held against that. */
final class TableBody {
    private static final Pattern YEAR = Pattern.compile("(1[89]|20)\\d\\d");

    private final ValueShapes shapes;
    private final List<TableRow> typical;
    private final List<ValueShape.Family> families;

    /** Where no column has a type, those that have digits in their values still tell names from values. */
    final boolean goesByDigits;

    final int fields;
    final int filledWidth;
    final int filled;

    /** How many of a row's cells are of their columns' types and how many are not. Years that no column expects may be either. */
    record Verdict(int matches, int mismatches, int years) {
        static final Verdict NONE = new Verdict(0, 0, 0);

        boolean fits() {
            return matches + years > 0 && mismatches == 0 && !isLabel();
        }

        boolean isLabel() {
            return matches == 0 && (mismatches > 0 || years > 1);
        }
    }

    TableBody(List<TableRow> head, ValueShapes shapes) {
        this.shapes = shapes;
        List<TableRow> filledRows =
                head.stream().filter(row -> row.filled() > 0).toList();
        List<TableRow> plain = filledRows.stream()
                .filter(row -> row.commentStart().isEmpty() && !TotalRows.areIn(row.cells()))
                .toList();
        List<TableRow> rows = plain.isEmpty() ? filledRows : plain;
        // Notes below a short table would otherwise be half of it.
        List<TableRow> wide = rows.stream().filter(row -> row.filled() > 1).toList();
        List<TableRow> candidates = wide.size() > 1 && 4 * wide.size() > rows.size() ? wide : rows;
        typical = candidates.subList(candidates.size() / 2, candidates.size());
        fields = commonest(row -> row.cells().size());
        filledWidth = commonest(TableRow::filledWidth);
        filled = commonest(TableRow::filled);
        List<ValueShape.Family> typed = dominantFamilies(this::familyOf);
        goesByDigits = typed.stream().allMatch(ValueShape.Family.TEXT::equals);
        families = goesByDigits ? dominantFamilies(TableBody::familyByDigits) : typed;
    }

    private int commonest(ToIntFunction<TableRow> measure) {
        var widths = new Widths();
        for (TableRow row : typical) {
            widths.add(measure.applyAsInt(row));
        }
        return widths.commonestFrom(0);
    }

    private ValueShape.Family familyOf(String cell) {
        ValueShape shape = shapes.of(cell);
        return shape.isNull()
                ? ValueShape.Family.EMPTY
                : shape.equals(ValueShape.CODE) ? ValueShape.Family.NUMBER : shape.family();
    }

    private static ValueShape.Family familyByDigits(String cell) {
        return cell.isEmpty()
                ? ValueShape.Family.EMPTY
                : ValueShapes.hasDigit(cell) || cell.contains("@") ? ValueShape.Family.CODE : ValueShape.Family.TEXT;
    }

    private Stream<String> column(int index) {
        return typical.stream()
                .filter(row -> index < row.cells().size())
                .map(row -> row.cells().get(index));
    }

    private List<ValueShape.Family> dominantFamilies(Function<String, ValueShape.Family> familyOf) {
        int width = typical.stream().mapToInt(TableRow::filledWidth).max().orElse(0);
        List<ValueShape.Family> dominant = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            dominant.add(dominantFamily(column, familyOf));
        }
        return dominant;
    }

    /** The first that at least half of the column's values have, or else text. */
    private ValueShape.Family dominantFamily(int column, Function<String, ValueShape.Family> familyOf) {
        List<ValueShape.Family> seen = new ArrayList<>();
        for (TableRow row : typical) {
            ValueShape.Family family =
                    familyOf.apply(column < row.cells().size() ? row.cells().get(column) : "");
            if (family != ValueShape.Family.EMPTY) {
                seen.add(family);
            }
        }
        return new LinkedHashSet<>(seen)
                .stream()
                        .filter(family -> family != ValueShape.Family.TEXT
                                && 2 * Collections.frequency(seen, family) >= seen.size())
                        .findFirst()
                        .orElse(ValueShape.Family.TEXT);
    }

    /** Whether any column's values can be told from a name. */
    boolean hasTypes() {
        return !families.stream().allMatch(ValueShape.Family.TEXT::equals);
    }

    Verdict judge(TableRow row) {
        int matches = 0;
        int mismatches = 0;
        int years = 0;
        for (int index = 0; index < Math.min(families.size(), row.cells().size()); index++) {
            String cell = row.cells().get(index);
            ValueShape.Family family = goesByDigits ? familyByDigits(cell) : familyOf(cell);
            if (families.get(index) == ValueShape.Family.TEXT || family == ValueShape.Family.EMPTY) {
                continue;
            }
            if (family != families.get(index)) {
                mismatches++;
            } else if (YEAR.matcher(cell).matches() && !hasYears(index, row)) {
                years++;
            } else {
                matches++;
            }
        }
        return new Verdict(matches, mismatches, years);
    }

    private boolean hasYears(int column, TableRow row) {
        return typical.contains(row)
                || 2 * column(column).filter(YEAR.asMatchPredicate()).count() > typical.size();
    }

    /** A title has at most half the cells that rows most often have. */
    boolean isWide(TableRow row) {
        return 2 * row.filled() > filled || (row.filledWidth() >= filledWidth && 2 * row.filled() >= filled);
    }

    /** Whether it has the table's own number of fields, and so is data unless there is no mistaking it. */
    boolean isFull(TableRow row) {
        return row.cells().size() >= fields && row.filledWidth() <= fields;
    }

    /** Of a row below the header. One such as {@code #2,y} is none, whatever its column's type. */
    boolean isComment(TableRow row) {
        return row.commentStart().isPresent()
                && !takesForData(row)
                && (row.cells().size() != fields || isProse(row));
    }

    private static boolean isProse(TableRow row) {
        return row.text().startsWith(row.commentStart().orElse("") + " ");
    }

    /** Whether a row that starts as a comment does has the form of the table's rows all the same. */
    boolean takesForData(TableRow row) {
        boolean isProse = isProse(row);
        return row.cells().size() == fields
                && ((hasTypes() && !goesByDigits)
                        ? judge(row).matches() > judge(row).mismatches()
                                || (judge(row).mismatches() == 0 && !isProse)
                        : !isProse);
    }

    /** Whether a cell of the row stands again in its column, in a row that is not the same throughout. */
    static boolean recurs(TableRow row, List<TableRow> later) {
        return later.stream()
                .filter(other -> !other.cells().equals(row.cells()))
                .anyMatch(other -> IntStream.range(
                                0, Math.min(row.cells().size(), other.cells().size()))
                        .anyMatch(index -> !row.cells().get(index).isEmpty()
                                && row.cells().get(index).equals(other.cells().get(index))));
    }
}
