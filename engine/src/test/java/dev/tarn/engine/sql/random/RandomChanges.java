package dev.tarn.engine.sql.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded statements that change one table, and that mean the same to Tarn and to DuckDB. */
public final class RandomChanges {
    private static final int IDS = 40;

    private final Choices choices;
    private final boolean isPartitioned;
    private final String partType;

    /** After {@code id} and {@code part}, which are never dropped or renamed. All hold integers. */
    private final List<String> others = new ArrayList<>(List.of("n", "m"));

    private int files;

    /** A statement in each engine's spelling, and any CSV file that must be there first, by its name. */
    public record Step(String tarn, String duckDb, Map<String, String> files) {
        Step(String both) {
            this(both, both, Map.of());
        }
    }

    public RandomChanges(long seed) {
        choices = new Choices(seed);
        isPartitioned = !choices.oneIn(3);
        partType = choices.among("VARCHAR", "INTEGER", "DECIMAL(5,1)");
    }

    public Step creation() {
        String create = "CREATE OR REPLACE TABLE t (id INTEGER NOT NULL CHECK (id < 3 * " + IDS + "), part " + partType
                + ", n INTEGER, m BIGINT)";
        return new Step(create + (isPartitioned ? " PARTITIONED BY (part)" : ""), create, Map.of());
    }

    /** One to three statements. An ALTER TABLE is only among those that cannot fail, so that the columns are always known. */
    public List<Step> script() {
        return choices.oneIn(5)
                ? List.of(
                        new Step("INSERT INTO t " + rows(false)),
                        alteration(),
                        new Step("DELETE FROM t WHERE " + condition()))
                : choices.several(1, 3, this::change);
    }

    private Step alteration() {
        String name = choices.among("n", "m", "x", "y");
        if (others.contains(name)) {
            if (others.size() == 1) {
                return alteration();
            }
            others.remove(name);
            return new Step("ALTER TABLE t DROP COLUMN " + name);
        }
        if (choices.oneIn(2)) {
            others.add(name);
            return new Step("ALTER TABLE t ADD COLUMN " + name + " INTEGER");
        }
        return new Step(
                "ALTER TABLE t RENAME COLUMN " + others.set(choices.below(others.size()), name) + " TO " + name);
    }

    /** It may break a constraint. */
    private Step change() {
        return switch (choices.below(12)) {
            case 0, 1, 2 -> new Step("INSERT INTO t " + rows(false));
            case 3 -> overwrite();
            case 4 -> load();
            case 5 -> new Step("DELETE FROM t WHERE " + condition());
            case 6 ->
                new Step(
                        choices.oneIn(2)
                                ? "DELETE FROM t USING " + source(false) + " WHERE " + pairing()
                                : "UPDATE t SET " + assignments(true) + " FROM " + source(true) + " WHERE "
                                        + pairing());
            case 7, 8 ->
                new Step("UPDATE t SET " + assignments(false) + (choices.oneIn(6) ? "" : " WHERE " + condition()));
            default -> merge();
        };
    }

    private String columns() {
        return "id, part, " + String.join(", ", others);
    }

    private String small() {
        return choices.oneIn(6) ? "NULL" : Integer.toString(choices.below(4));
    }

    /** Their ids lie close together, so that files have ranges of their own. */
    private List<String> lines(boolean unique) {
        int first = choices.below(IDS);
        List<Integer> ids = choices.several(1, 6, () -> first + choices.below(8));
        return (unique ? ids.stream().distinct() : ids.stream())
                .map(id -> id + ","
                        + Stream.generate(this::small).limit(1L + others.size()).collect(joining(",")))
                .toList();
    }

    private String rows(boolean unique) {
        return lines(unique).stream().collect(joining("), (", "VALUES (", ")"));
    }

    /** With the table's types. */
    private String source(boolean unique) {
        String typed =
                others.stream().map(name -> name + "::INTEGER AS " + name).collect(joining(", "));
        return "(SELECT id, part::%s AS part, %s FROM (%s) v(%s)) s"
                .formatted(partType, typed, rows(unique), columns());
    }

    private Step overwrite() {
        String source = source(false);
        String replaced = isPartitioned ? " USING " + source + " WHERE t.part IS NOT DISTINCT FROM s.part" : "";
        return new Step(
                "INSERT OVERWRITE t FROM " + source,
                "DELETE FROM t" + replaced + "; INSERT INTO t FROM " + source,
                Map.of());
    }

    private Step load() {
        String folder = "in" + files++;
        String text = columns() + "\n" + String.join("\n", lines(false)).replace("NULL", "");
        String copy = "COPY INTO t FROM '" + folder + "/*.csv' (header true)";
        return new Step(
                copy + "; " + copy,
                "INSERT INTO t FROM read_csv('" + folder + "/a.csv', header = true, all_varchar = true)",
                Map.of(folder + "/a.csv", text));
    }

    private String condition() {
        String other = choices.among(others);
        return switch (choices.below(9)) {
            case 0 -> "t.id " + choices.among("=", "<", ">=", "<>") + " " + choices.below(IDS);
            case 1 -> "t.id IN (" + choices.below(IDS) + ", " + choices.below(IDS) + ")";
            case 2 -> "t.part " + choices.among("=", "IS DISTINCT FROM") + " " + small() + "::" + partType;
            case 3 -> "t." + other + choices.among(" IS NULL", " > 1", " = 0");
            case 4 -> "t.id " + choices.among("", "NOT ") + "IN (SELECT id + 1 FROM t u WHERE u." + other + " > 0)";
            case 5 -> "EXISTS (FROM t u WHERE u.id > t.id AND u." + other + " = t." + other + ")";
            case 6 -> "t.id > (SELECT avg(id) FROM t)";
            default -> "(" + condition() + choices.among(" AND ", " OR ") + condition() + ")";
        };
    }

    private String assignments(boolean hasSource) {
        String other = choices.among(others);
        String value = choices.among(
                small(),
                "t." + other + " + 1",
                "t.id % 5",
                hasSource ? "s." + other : "(SELECT max(id) FROM t u WHERE u.id < t.id)");
        return other + " = " + value
                + choices.among("", "", ", part = " + small(), ", id = t.id + " + choices.among("1", "70"));
    }

    private String pairing() {
        return "t.id = s.id" + choices.among("", "", " AND t.part = s.part", " AND t.id > 9", " + 1");
    }

    private Step merge() {
        String other = choices.among(others);
        var text = new StringBuilder("MERGE INTO t USING " + source(true) + " ON " + pairing());
        List<String> clauses = List.of(
                " WHEN MATCHED AND s." + other + " > t." + other + " THEN " + choices.among("DELETE", "DO NOTHING"),
                " WHEN MATCHED THEN UPDATE" + (choices.oneIn(3) ? "" : " SET " + assignments(true)),
                " WHEN NOT MATCHED AND s." + other + " = 1 THEN INSERT (id) VALUES (s.id + 2)",
                " WHEN NOT MATCHED THEN INSERT" + choices.among("", " BY NAME"),
                " WHEN NOT MATCHED BY SOURCE AND t.id % 7 = " + choices.below(7) + " THEN "
                        + choices.among("DELETE", "UPDATE SET " + other + " = t.id"));
        int chosen = 1 + choices.below((1 << clauses.size()) - 1);
        IntStream.range(0, clauses.size())
                .filter(clause -> (chosen >> clause & 1) != 0)
                .forEach(clause -> text.append(clauses.get(clause)));
        return new Step(text.toString());
    }
}
