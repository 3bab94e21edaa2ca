package dev.tarn.cli;

import dev.tarn.cli.print.Terminals;
import dev.tarn.engine.Language;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = SqlCommand.NAME,
        description = "Runs SQL and prints its rows. With no query, it is a shell, or reads standard input.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SqlCommand implements Callable<Integer> {
    static final String NAME = "sql";

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "QUERY", arity = "0..1", description = "One or more statements.")
    private @Nullable String query;

    @Option(names = "--summary", description = "Adds the job's time and cost.")
    private boolean summary;

    @Mixin
    private Launch launch = new Launch();

    /** A query whose first line is a comment would pass for an option, so it goes after the mark that ends those. */
    static String[] withCommentsLast(String[] arguments) {
        Map<Boolean, List<String>> byKind = Stream.of(arguments)
                .collect(Collectors.partitioningBy(argument -> argument.matches("(?s)--(?![a-z-]+=).*\n.*")));
        List<String> queries = byKind.getOrDefault(true, List.of());
        return queries.isEmpty() || List.of(arguments).contains("--")
                ? arguments
                : Stream.of(byKind.getOrDefault(false, List.of()), List.of("--"), queries)
                        .flatMap(List::stream)
                        .toArray(String[]::new);
    }

    @Override
    public Integer call() throws InterruptedException, IOException {
        Summary.Detail detail = summary ? Summary.Detail.ALL : Summary.Detail.TROUBLE;
        String text = query;
        if (text == null || text.equals("-")) {
            return text == null && Terminals.isInput()
                    ? launch.runShell(detail)
                    : launch.run(() -> Source.ofStandardInput(Language.SQL), detail);
        }
        if (text.matches("(?i)[^\\s'\"]+\\.u?sql")) {
            throw new ParameterException(
                    command.commandLine(), "This takes the text of a query. For a file, use: tarn run " + text);
        }
        return launch.run(() -> Source.ofQuery(text), detail);
    }
}
