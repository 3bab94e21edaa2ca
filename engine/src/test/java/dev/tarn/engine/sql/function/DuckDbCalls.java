package dev.tarn.engine.sql.function;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks DuckDB for the outcome of a call in each combination of its arguments, with one query for them all. */
final class DuckDbCalls implements AutoCloseable {
    private static final int MOST_ROWS = 300;

    private final Connection connection;
    private final Map<Domain, String> tables = new HashMap<>();

    /** It gives the place of each argument in its domain. */
    record Row(List<Integer> places, Outcome outcome) {}

    DuckDbCalls(String zone) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET threads = 1; SET TimeZone = '" + zone + "'; PRAGMA disable_optimizer");
    }

    List<Row> rowsOf(Call call) throws SQLException {
        List<Domain> domains = call.arguments();
        var places = new StringBuilder();
        var from = new StringBuilder(" FROM (SELECT 0) one");
        long combinations = 1;
        for (int index = 0; index < domains.size(); index++) {
            Domain domain = domains.get(index);
            places.append(domain.isConstant() ? ", 0" : ", t" + index + ".place");
            from.append(domain.isConstant() ? "" : ", " + tableOf(domain) + " t" + index);
            combinations *= domain.texts().size();
        }
        from.append(
                combinations > MOST_ROWS
                        ? " WHERE hash(0" + places + ") % " + (combinations / MOST_ROWS + 1) + " = 0"
                        : "");
        String sql = "("
                + call.sql(index ->
                        domains.get(index).isConstant() ? domains.get(index).sql(0) : "t" + index + ".v") + ")";
        try {
            return query(
                    "SELECT typeof" + sql + ", TRY([CAST(" + sql + " AS VARCHAR)])" + places + from, domains.size());
        } catch (SQLException refused) {

            List<Row> rows = query("SELECT '', NULL" + places + from, domains.size());
            return rows.stream()
                    .map(row -> new Row(row.places(), Outcome.failure(refused.getMessage())))
                    .toList();
        }
    }

    /** The value comes in a list, so that a null differs from a failure. */
    private List<Row> query(String sql, int arguments) throws SQLException {
        List<Row> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Integer> places = new ArrayList<>();
                for (int index = 0; index < arguments; index++) {
                    places.add(result.getInt(3 + index));
                }
                rows.add(new Row(
                        places,
                        result.getObject(2) instanceof java.sql.Array value
                                ? new Outcome(result.getString(1), (String) ((Object[]) value.getArray())[0])
                                : Outcome.failure("")));
            }
        }
        return rows;
    }

    private String tableOf(Domain domain) throws SQLException {
        if (!tables.containsKey(domain)) {
            String name = "domain" + tables.size();
            execute("CREATE TABLE " + name + " AS FROM (VALUES "
                    + IntStream.range(0, domain.texts().size())
                            .mapToObj(place -> "(" + place + ", " + domain.sql(place) + ")")
                            .collect(Collectors.joining(", "))
                    + ") t(place, v)");
            tables.put(domain, name);
        }
        return tables.get(domain);
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
