package dev.tarn.connectors.jdbc;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.FieldPath;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.connectors.values.RowBuilder;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.TableName;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.store.Database;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code Extractors.Jdbc(query:…)} and {@code Extractors.Jdbc(table:…)}. */
public final class JdbcInput implements DatabaseFormat {
    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<String, Parameter> parameters() {
        Map<String, Parameter> parameters = new HashMap<>(Converter.SPELLINGS);
        parameters.putAll(Map.of(QUERY, Parameter.TEXT, TABLE, Parameter.TEXT));
        return parameters;
    }

    @Override
    public void check(Format.Named format, List<Field> fields) {
        if (format.argument(QUERY).isPresent() == format.argument(TABLE).isPresent()) {
            throw JobFailure.user(
                    "Extractors.Jdbc takes either a query or a table.", "Write Extractors.Jdbc(query:\"SELECT …\").");
        }
        format.argument(TABLE).ifPresent(TableName::parse);
    }

    @Override
    public boolean usesBounds(Format.Named format) {
        return format.argument(TABLE).isPresent();
    }

    @Override
    public List<Field> columns(Database database, Format.Named format, Runnable checkCancelled) throws IOException {
        boolean ofTable = format.argument(TABLE).isPresent();
        return Session.reading(
                database,
                checkCancelled,
                session -> session.describe(
                        ofTable
                                ? "SELECT *" + from(format, session)
                                : format.argument(QUERY).orElseThrow(),
                        columns -> format.isForSql()
                                ? session.dialect().sqlFieldsOf(columns, ofTable)
                                : session.dialect().fieldsOf(columns, ofTable)));
    }

    private static String from(Format.Named format, Session session) throws SQLException {
        return " FROM " + session.quoted(TableName.parse(format.argument(TABLE).orElseThrow()));
    }

    @Override
    public void read(Format.Named format, Scan scan) throws IOException {
        Database database = scan.source()
                .database()
                .orElseThrow(() -> new UnreadableFile(
                        "this process has no such source", "Add it under [sources] in its tarn.toml."));
        Session.reading(database, scan.workspace()::checkCancelled, session -> {
            Reservation memory = scan.workspace().newReservation();
            boolean ofTable = format.argument(TABLE).isPresent();
            try (Rows results = ofTable
                    ? select(from(format, session), scan, session, memory)
                    : session.query(format.argument(QUERY).orElseThrow(), List.of(), memory)) {
                if (!ofTable) {
                    placesOf(scan, results.columns());
                }
                return copy(results, scan, format);
            }
        });
    }

    /** Asks a table for the used columns, of the rows that may be within the bounds. */
    private static Rows select(String from, Scan scan, Session session, Reservation memory)
            throws IOException, SQLException {
        List<Field> columns =
                session.describe("SELECT *" + from, table -> session.dialect().fieldsOf(table, true));
        List<Integer> places = placesOf(scan, columns);
        Filter filter = session.describe("SELECT *" + from, table -> new Filter(scan.plan(), places, table, session));
        List<String> used = scan.targets().stream()
                .map(target -> columns.get(places.get(target.index())).name())
                .distinct()
                .toList();
        return session.query(
                "SELECT " + (used.isEmpty() ? "1" : session.quoted(used, ", ")) + from + filter.clause(),
                filter.parameters(),
                memory);
    }

    /** Every declared column must be there, used or not. */
    private static List<Integer> placesOf(Scan scan, List<Field> columns) throws UnreadableFile {
        List<Integer> places = new ArrayList<>();
        for (Field field : scan.plan().fields()) {
            places.add(indexOf(field, columns));
        }
        return places;
    }

    private static int indexOf(Field field, List<Field> columns) throws UnreadableFile {
        List<String> names = columns.stream().map(Field::name).toList();
        int index = FieldPath.among(names, field.name())
                .filter(path -> path.rest().isEmpty())
                .map(FieldPath::index)
                .orElseThrow(() -> new UnreadableFile(
                        "its rows have no column '" + field.name() + "', but have " + Excerpts.list(names),
                        "Spell the column as the database does, or rename it in the query with AS."));
        if (names.lastIndexOf(names.get(index)) != index) {
            throw new UnreadableFile(
                    "its rows have two columns named '" + names.get(index) + "'", "Rename one in the query with AS.");
        }
        return index;
    }

    /** Returns how many rows it read. */
    private static long copy(Rows results, Scan scan, Format.Named format) throws IOException, SQLException {
        List<ResultColumn> cells = new ArrayList<>();
        for (Scan.Target target : scan.targets()) {
            cells.add(new ResultColumn(results, indexOf(target.field(), results.columns())));
        }
        var rows = new RowBuilder(scan, format);
        long line = 0;
        while (rows.wantsMore() && results.next()) {
            for (int target = 0; target < cells.size(); target++) {
                try {
                    cells.get(target).read(rows.value(target));
                } catch (Mismatch mismatch) {
                    rows.mismatch(target, mismatch);
                }
            }
            rows.endRow(line++, () -> cells.stream().map(ResultColumn::text).collect(Collectors.joining(",")));
        }
        rows.finish();
        scan.reporter().endAt(scan.split().end(), line);
        return line;
    }
}
