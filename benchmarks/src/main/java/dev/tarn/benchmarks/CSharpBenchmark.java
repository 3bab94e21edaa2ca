package dev.tarn.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "csharp",
        description =
                "Times a string function in C# beside its twin in Java, and a small job with cached C# beside one without.")
final class CSharpBenchmark implements Callable<Integer> {
    private static final String CSHARP = """
            public static class Text {
                public static string Initials(string name) {
                    int space = name.IndexOf(' ');
                    return (name.Substring(0, 1) + name.Substring(space + 1, 1)).ToUpperInvariant();
                }
            }
            """;

    private static final String JAVA = """
            public class Text {
                public static String Initials(String name) {
                    int space = name.indexOf(' ');
                    return (name.substring(0, 1) + name.substring(space + 1, space + 2)).toUpperCase(java.util.Locale.ROOT);
                }
            }
            """;

    private static final String SCRIPT = """
            @names = EXTRACT name string FROM "%s" USING Extractors.Csv();
            @initials = SELECT %s AS initials FROM @names;
            OUTPUT (SELECT COUNT(*) AS n FROM @initials WHERE initials == "AB") TO "-" USING Outputters.Csv();
            """;

    @Option(names = "--rows", description = "Rows for the function.")
    private int rows = 10_000_000;

    @Option(names = "--runs", description = "Runs of each, in turn, after one that fills the cache. The median counts.")
    private int runs = 5;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Benchmarks.dataFolder().resolve("csharp"));
        writeNames(folder.resolve("many.csv"), rows);
        writeNames(folder.resolve("one.csv"), 1);
        Files.writeString(folder.resolve("csharp.usql.cs"), CSHARP);
        Files.writeString(folder.resolve("java.usql.java"), JAVA);
        compare(folder, "many.csv", (rows + 25) / 26, "java", "Text.Initials(name)");
        compare(
                folder,
                "one.csv",
                1,
                "plain",
                "(name.Substring(0, 1) + name.Substring(name.IndexOf(' ') + 1, 1)).ToUpperInvariant()");
        return 0;
    }

    private static void writeNames(Path file, int count) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int row = 0; row < count; row++) {
                out.write((char) ('a' + row % 26) + "lex" + row + " birch\n");
            }
        }
    }

    private void compare(Path folder, String input, int answer, String rival, String rivalsExpression)
            throws IOException, InterruptedException {
        Files.writeString(folder.resolve("csharp.usql"), SCRIPT.formatted(input, "Text.Initials(name)"));
        Files.writeString(folder.resolve(rival + ".usql"), SCRIPT.formatted(input, rivalsExpression));
        run(folder, "csharp", answer);
        List<Measurement> ofCSharp = new ArrayList<>();
        List<Measurement> ofRival = new ArrayList<>();
        for (int round = 0; round < runs; round++) {
            ofCSharp.add(run(folder, "csharp", answer));
            ofRival.add(run(folder, rival, answer));
        }
        Measurement csharp = Measurement.median(ofCSharp);
        Measurement other = Measurement.median(ofRival);
        System.out.printf(
                "%-9s C# %.2f s (%.2f CPU s), %s %.2f s (%.2f CPU s): %.2f times, %+.2f s%n",
                input,
                csharp.seconds(),
                csharp.cpuSeconds(),
                rival,
                other.seconds(),
                other.cpuSeconds(),
                csharp.seconds() / other.seconds(),
                csharp.seconds() - other.seconds());
    }

    private static Measurement run(Path folder, String job, int answer) throws IOException, InterruptedException {
        Measurement run = Measurement.of(
                folder, List.of(Benchmarks.checkout().resolve("tarn").toString(), "run", job + ".usql"));
        if (run.output().lines().noneMatch(Integer.toString(answer)::equals)) {
            throw new IllegalStateException("The script gave the wrong answer:\n" + run.output());
        }
        return run;
    }
}
