package dev.tarn.cli;

import dev.tarn.engine.config.Settings;
import dev.tarn.engine.config.UserFolders;
import dev.tarn.engine.peek.Peek;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "peek", description = "Shows a file's first rows, and prints an EXTRACT that reads it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PeekCommand implements Callable<Integer> {
    private static final int WIDEST = 24;

    @Spec
    private CommandSpec command;

    @Parameters(
            paramLabel = "FILE",
            description =
                    "Delimited text, Parquet, Avro, JSON or Excel, plain or compressed: a file, a folder or a pattern, by its path or URI.")
    private String file;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Needed if it is not UTF-8 and has no byte order mark.")
    private String encoding = "utf-8";

    @Option(
            names = "--all",
            description =
                    "Reads every row, and also gives each column's nulls, least and greatest value, and distinct values.")
    private boolean all;

    @Override
    public Integer call() {
        Settings settings = Settings.load(UserFolders.home(), Path.of(""), Optional.empty());
        Peek peek = Peek.at(file, new Peek.Options(settings, encoding, all, UserFolders.spill()));
        show(peek.columns(), peek.rows().stream());
        if (all) {
            show(
                    List.of("column", "nulls", "least", "greatest", "distinct"),
                    peek.summaries().stream()
                            .map(column -> List.of(
                                    column.column(),
                                    Long.toString(column.nulls()),
                                    column.least(),
                                    column.greatest(),
                                    Long.toString(column.distinct()))));
        }
        inSql().ifPresent(query -> command.commandLine()
                .getErr()
                .append("In SQL: " + Terminal.line(query) + "\nIn U-SQL:\n")
                .flush());
        command.commandLine().getOut().append(peek.statement()).flush();
        return Main.DONE;
    }

    /** SQL infers the same by itself. It has no holes in braces, and the query of a URL may be a secret. */
    private Optional<String> inSql() {
        String path = "'" + file.replace("'", "''") + "'";
        return file.contains("{") || file.contains("?")
                ? Optional.empty()
                : Optional.of("FROM "
                        + (encoding.equalsIgnoreCase("utf-8")
                                ? path
                                : "read_csv(" + path + ", encoding = '" + encoding + "')"));
    }

    private void show(List<String> header, Stream<List<String>> body) {
        PrintWriter err = command.commandLine().getErr();
        List<List<String>> rows = Stream.concat(Stream.of(header), body)
                .map(row -> row.stream().map(PeekCommand::cell).toList())
                .toList();
        int[] widths = IntStream.range(0, header.size())
                .map(column ->
                        rows.stream().mapToInt(row -> row.get(column).length()).reduce(0, Math::max))
                .toArray();
        rows.forEach(row -> err.println(IntStream.range(0, widths.length)
                .mapToObj(column -> row.get(column)
                        + " ".repeat(widths[column] - row.get(column).length()))
                .collect(Collectors.joining("  "))
                .stripTrailing()));
        err.println();
    }

    private static String cell(String value) {
        String text = Terminal.line(value);
        return text.codePointCount(0, text.length()) > WIDEST
                ? text.substring(0, text.offsetByCodePoints(0, WIDEST - 1)) + "…"
                : text;
    }
}
