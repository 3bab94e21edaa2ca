package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which C# extractors are given parts of a file, though none of them says whether it may be. */
@EnabledIfSystemProperty(named = "tarn.mono", matches = "true")
class ExtractorSplitsTest {
    private static final int LINES = 20;
    private static final String EXTRACTOR = """
            using System.Collections.Generic;
            using System.IO;
            using System.Linq;
            using Microsoft.Analytics.Interfaces;
            static class Shared {
                public static int Count;

                public static int Next() { return ++Count; }
                public static int Same(int n) { var box = new Box { N = n }; return box.N; }
                public static void Bump(int[] counts) { counts[0]++; }
            }
            class Box { public int N; }
            class Ticket { public override string ToString() { return Shared.Next().ToString(); } }
            struct Bag { public List<int> Items; }
            public class Lines : IExtractor {
                readonly int[] counts = { 0 };
                readonly Bag bag = new Bag { Items = new List<int>() };
                int lines;
                IEnumerable<Stream> RowsOf(IUnstructuredReader input) { %s }
                readonly char[] delimiter = { ',' };
                readonly HashSet<int> seen = new HashSet<int>();
                bool begun;
                int Parse(Stream row) { using (var text = new StreamReader(row)) return int.Parse(text.ReadToEnd().Split(delimiter)[0]); }
                public override IEnumerable<IRow> Extract(IUnstructuredReader input, IUpdatableRow output) {
                    output.Set("length", input.Length);
                    %s
                }
            }""";
    private static final String SCRIPT = """
            @rows = EXTRACT n int, length long FROM "in.txt" USING new Lines();
            OUTPUT (SELECT COUNT(*) AS rows, SUM(n) AS total, MIN(length) < FILE.LENGTH("in.txt") AS isSplit FROM @rows)
            TO "o.csv" USING Outputters.Csv();""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            20,210,True  | foreach (var row in input.Split()) { int n = Parse(row); EMIT }
            20,210,True  | foreach (var row in input.Split()) { int n = 0; for (int i = Parse(row); i > 0; i--) n++; EMIT }
            19,209,True  | foreach (var row in input.Split()) { int n = Parse(row); if (n == 1) continue; EMIT }
            19,209,True  | foreach (var row in input.Split().Skip(input.Start == 0 ? 1 : 0)) { int n = Parse(row); EMIT }
            19,209,False | foreach (var row in input.Split().Skip(1)) { int n = Parse(row); EMIT }
            19,209,False | bool first = true; foreach (var row in input.Split()) { int n = Parse(row); if (!first) { EMIT } first = false; }
            19,209,False | foreach (var row in input.Split()) { int n = Parse(row); if (begun) { EMIT } begun = true; }
            19,209,False | var rows = input.Split().GetEnumerator(); rows.MoveNext(); while (rows.MoveNext()) { int n = Parse(rows.Current); EMIT }
            20,210,False | int n = 0; foreach (var row in input.Split()) { n++; EMIT }
            2,1,False    | foreach (var row in input.Split()) { int n = Parse(row) % 2; if (seen.Add(n)) { EMIT } }
            4,10,False   | foreach (var row in input.Split()) { int n = Parse(row); if (n == 5) break; EMIT }
            5,15,False   | foreach (var row in input.Split()) { int n = Parse(row); EMIT if (n == 5) yield break; }
            20,210,True  | foreach (var row in input.Split()) { using (row) { int n = Parse(row); if (n > 9) { EMIT } else { EMIT } } }
            20,210,True  | foreach (var row in input.Split()) { int n = Shared.Same(Parse(row)) + counts[0]; EMIT }
            20,210,False | foreach (var row in input.Split()) { int n = ++counts[0]; EMIT }
            20,210,False | foreach (var row in input.Split()) { Shared.Bump(counts); int n = counts[0]; EMIT }
            20,190,False | var last = new int[1]; foreach (var row in input.Split()) { int n = last[0]; last[0] = Parse(row); EMIT }
            20,210,False | foreach (var row in input.Split()) { int n = Shared.Next(); EMIT }
            20,210,False | foreach (var row in input.Split()) { int n = int.Parse(string.Concat(new Ticket())); EMIT }
            20,210,False | foreach (var row in input.Split()) { bag.Items.Add(0); int n = bag.Items.Count; EMIT }
            20,210,False | foreach (var row in input.Split()) { int n = System.Threading.Interlocked.Increment(ref lines); EMIT }
            20,210,False | foreach (var row in input.Split()) { int n = output.Get<int>("n") + 1; EMIT }
            20,210,False | int n = 0; foreach (var row in RowsOf(input)) { n++; EMIT }
            19,209,False | int n = 0; foreach (var row in input.Split()) { if (++n > 1) { if (input.Start >= 0) { EMIT } } }
            21,210,False | foreach (var row in input.Split()) { int n = Parse(row); EMIT } { int n = 0; EMIT }
            """)
    void aFileIsSplitOnlyIfThatChangesNoRow(String expected, String body, @TempDir Path folder) throws IOException {
        Sandbox sandbox = sandboxWith(body, folder);
        sandbox.succeed(RunMode.TINY_BATCHES_AND_SPLITS, SCRIPT);
        assertThat(sandbox.lines("o.csv")).containsExactly(expected);
    }

    @Test
    void aValueThatIsLeftFromAnEarlierRowFailsASplitFile(@TempDir Path folder) throws IOException {
        Sandbox sandbox = sandboxWith("""
                foreach (var row in input.Split()) { int n = Parse(row); if (n % 3 == 1) output.Set("n", n); yield return output.AsReadOnly(); }""", folder);
        assertThat(Sandbox.messages(
                        sandbox.run(RunMode.TINY_BATCHES_AND_SPLITS, SCRIPT).diagnostics()))
                .contains("'n' is set in only some rows", "AtomicFileProcessing");
    }

    private static Sandbox sandboxWith(String body, Path folder) throws IOException {
        Sandbox sandbox = Sandbox.withMono(folder);
        sandbox.write(
                "in.txt",
                IntStream.rangeClosed(1, LINES).mapToObj(n -> n + ",tree\n").collect(Collectors.joining()));
        sandbox.write(
                "job.usql.cs",
                EXTRACTOR.formatted(
                        body.contains("RowsOf")
                                ? "foreach (var row in input.Split()) yield return row;"
                                : "yield break;",
                        body.replace("EMIT", "output.Set(\"n\", n); yield return output.AsReadOnly();")));
        return sandbox;
    }
}
