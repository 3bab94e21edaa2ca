package dev.tarn.planner.sql.file;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.Databases;
import dev.tarn.planner.sql.query.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Builds the plan of {@code read_jdbc('shop', query = '…')} or {@code read_jdbc('shop', table := '…')}. */
public final class DatabaseTable {
    static final String FUNCTION = "read_jdbc";

    private DatabaseTable() {}

    static Relation of(List<Option> given, FileScope scope, Span span) {
        boolean isWellFormed = given.size() == 2
                && given.get(0).name().isEmpty()
                && Stream.of(DatabaseFormat.QUERY, DatabaseFormat.TABLE)
                        .anyMatch(given.get(1).name()::equalsIgnoreCase);
        if (!isWellFormed) {
            throw new ScriptError(
                    span,
                    FUNCTION + " takes the name of a source, and either a query or a table.",
                    "Write it as in " + FUNCTION + "('shop', table := 'sales.orders').");
        }
        return of(
                given.get(0).text(),
                given.get(1).name().toLowerCase(Locale.ROOT),
                given.get(1).text(),
                scope,
                span);
    }

    /** The parameter is one of {@link DatabaseFormat}'s. */
    public static Relation of(String name, String parameter, String argument, FileScope scope, Span span) {
        var databases = new Databases(scope.job());
        InputFile source = databases.source(name, span);
        var format = new Format.Named(DatabaseFormat.NAME, Map.of(parameter, argument));
        Plan.Extract plan = databases.plan(source, format.forSql(scope.zone()), span);
        var rows = new Relation(
                new ScanRel(scope.cluster(), plan, List.of(source), Sites.of(span)),
                plan.fields().stream().map(Field::name).toList());
        return Relations.named(rows, List.of(), span);
    }
}
