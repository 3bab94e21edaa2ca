package dev.tarn.cluster.browse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.store.Location;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How each language names the rows of a file, a folder or a table, and a first script that reads them. */
record Starter(String sqlSource, String usqlRowset) {
    private static final int ROWS = 100;
    private static final Pattern SPECIAL_IN_USQL = Pattern.compile("[\"\\\\\\p{Cc}\\p{Zl}\\p{Zp}]");

    /** In {@code path} each character stands for itself. {@code encoded} is the same as U-SQL spells it. */
    static Starter ofFiles(String path, String encoded) {
        String literal = Location.Remote.isWeb(path) ? path : path.replaceAll("[*?\\[]", "[$0]");
        String quotable = SPECIAL_IN_USQL.matcher(encoded).replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
        return new Starter(
                "'" + literal.replace("'", "''") + "'",
                "EXTRACT * FROM \"" + quotable + (path.endsWith("/") ? "{**}/{*}" : "") + "\"");
    }

    static Starter ofTable(List<String> names) {
        return new Starter(
                names.stream()
                        .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                        .collect(Collectors.joining(".")),
                names.stream()
                        .map(name -> "[" + name.replace("]", "]]") + "]")
                        .collect(Collectors.joining(".", "SELECT * FROM ", "")));
    }

    String sql(int rows) {
        return "SELECT *\nFROM " + sqlSource + "\nLIMIT " + rows + ";\n";
    }

    String sql() {
        return sql(ROWS);
    }

    /** It writes JSON, since CSV cannot hold arrays and maps. */
    String usql() {
        return "@rows = " + usqlRowset + ";\n@first = SELECT * FROM @rows SAMPLE ANY (" + ROWS + ");\n"
                + "OUTPUT @first TO \"/output/first-rows.json\" USING Outputters.Json();\n";
    }
}
