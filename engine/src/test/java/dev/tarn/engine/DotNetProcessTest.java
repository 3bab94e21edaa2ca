package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.config.Settings;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** What the script cases cannot show: DLLs, code that misbehaves, and the processes themselves. */
@EnabledIfSystemProperty(named = "tarn.mono", matches = "true")
class DotNetProcessTest {
    private static final String WILD = """
            using System;
            using System.Collections.Generic;
            using System.IO;
            using System.Linq;
            using Microsoft.Analytics.Interfaces;
            public class Bulk : IOutputter {
                Stream file;
                public override void Output(IRow row, IUnstructuredWriter output) { file = output.BaseStream; }
                public override void Close() { for (int n = 0; n < 70; n++) file.Write(new byte[1000000], 0, 1000000); }
            }
            public static class Wild {
                static int calls;
                static readonly List<byte[]> kept = new List<byte[]>();
                static int Deeper(int n) { return Deeper(n + 1) + 1; }
                public static int Do(string what) {
                    if (what == "exit") Environment.Exit(3);
                    if (what == "recurse") Deeper(0);
                    while (what == "grow") kept.Add(System.Text.Encoding.ASCII.GetBytes(new string('x', 1 << 20)));
                    if (what == "print") Console.OpenStandardOutput().WriteByte((byte)'\\n');
                    if (what.StartsWith("$")) return Environment.GetEnvironmentVariables().Keys.Cast<string>().Count(
                        name => !System.Text.RegularExpressions.Regex.IsMatch(name, "^(MONO_.*|.*PATH|HOME|TMPDIR|TZ|LC_ALL)$"));
                    if (what == "read") return Console.OpenStandardInput().ReadByte();
                    if (what.StartsWith("/")) File.WriteAllText(what, "");
                    while (what.StartsWith("/")) System.Threading.Thread.Sleep(10);
                    return ++calls;
                }
            }
            """;

    private static final String SCRIPT =
            "OUTPUT (SELECT Wild.Do(s) AS n FROM (EXTRACT s string FROM \"in{*}.csv\" USING Extractors.Csv()) AS t) TO \"o.csv\" USING Outputters.Csv();";

    private Sandbox sandbox;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        sandbox = Sandbox.withMono(folder);
        sandbox.write("job.usql.cs", WILD);
    }

    @AfterEach
    void noHostIsLeft() {
        assertThat(ProcessHandle.current().descendants().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(command -> command.contains(sandbox.folder().toString()));
    }

    private String failureOn(String input) throws IOException {
        sandbox.write("in.csv", input);
        JobReport report = sandbox.run(RunMode.ONE_AU, SCRIPT);
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        return Sandbox.messages(report.diagnostics());
    }

    @Test
    void oneAuKeepsItsStateFromFileToFileAndItsPipeFromTheConsole() throws IOException {
        sandbox.write("in1.csv", "a\nprint\nread\n");
        sandbox.write("in2.csv", "b\nc\n");
        var manyVertices =
                new Engine(new MemoryBudget(512 << 20), RunMode.TINY_BATCHES_AND_SPLITS.tuning(), VertexRunner::run);
        for (int job = 0; job < 2; job++) {
            assertThat(sandbox.run(manyVertices, 1, SCRIPT).diagnostics()).isEmpty();
            assertThat(sandbox.lines("o.csv")).containsExactly("1", "2", "-1", "3", "4");
        }
    }

    @Test
    void codeSeesNoneOfTheVariablesThatMayHoldSecrets() throws IOException {
        sandbox.write("in.csv", "$");
        sandbox.succeed(RunMode.ONE_AU, SCRIPT);
        assertThat(sandbox.lines("o.csv")).containsExactly("0");
    }

    @Test
    void anOutputterMayWriteMoreThanTheLargestRowAtOnce() throws IOException {
        sandbox.succeed(RunMode.ONE_AU, "OUTPUT (SELECT * FROM (VALUES (1)) AS t(n)) TO \"o.bin\" USING new Bulk();");
        assertThat(sandbox.root().resolve("o.bin")).hasSize(70_000_000);
    }

    @Test
    void aProcessThatEndsFailsItsJob() throws IOException {
        assertThat(failureOn("exit")).contains("job.usql:1:16", "The .NET process ended with status 3.");
    }

    @Test
    void endlessRecursionFailsItsJob() throws IOException {
        assertThat(failureOn("recurse")).containsAnyOf("StackOverflowException", "endless recursion");
    }

    @Test
    void aProcessKeepsToItsShareOfMemory() throws IOException {
        assertThat(failureOn("grow")).contains("needs more than its share of memory, 256 MB");
    }

    @Test
    void codeThatHangsIsEnded() throws IOException {
        sandbox.write("tarn.toml", "[dotnet]\ntimeout = 1");
        assertThat(failureOn(sandbox.folder().resolve("started").toString()))
                .contains("neither read nor given a row for 1 s");
    }

    @Test
    void cancellingEndsCodeThatHangs() throws Exception {
        Path started = sandbox.folder().resolve("started");
        sandbox.write("in.csv", started.toString());
        Job job = sandbox.job(RunMode.ONE_AU.newEngine(), 1, SCRIPT);
        CompletableFuture<JobReport> report = CompletableFuture.supplyAsync(job::run);
        while (!Files.exists(started) && !report.isDone()) {
            Thread.sleep(10);
        }
        job.cancel();
        assertThat(report.get().result()).isEqualTo(JobReport.Result.CANCELLED);
        sandbox.assertTidy();
    }

    @Test
    void aConfinedScriptRunsNoDotNetUnlessThatIsAllowed() throws IOException {
        sandbox.write("in.csv", "a");
        Settings confined = sandbox.settings().confined(Set.of());
        assertThat(Sandbox.messages(
                        sandbox.run(RunMode.ONE_AU, confined, SCRIPT).diagnostics()))
                .contains("may not run its own code");
        Files.delete(sandbox.root().resolve("job.usql.cs"));
        assertThat(Sandbox.messages(
                        sandbox.run(RunMode.ONE_AU, confined, SCRIPT.replace("Wild.Do", "System.IO.File.Exists"))
                                .diagnostics()))
                .contains("There is no type 'System.IO.File'.");
    }

    @Test
    void whatTheLibraryLacksNeedsNoCodeOfTheScripts() throws IOException {
        Files.delete(sandbox.root().resolve("job.usql.cs"));
        sandbox.write("in.csv", "255");
        sandbox.succeed(
                RunMode.ONE_AU,
                SCRIPT.replace("Wild.Do(s)", "System.Numerics.BigInteger.Pow(int.Parse(s), 9).ToString()"));
        assertThat(sandbox.lines("o.csv")).containsExactly("\"4558916353692287109375\"");
        assertThat(Sandbox.messages(sandbox.run(RunMode.ONE_AU, SCRIPT.replace("Wild.Do(s)", "s.ToUper()"))
                        .diagnostics()))
                .contains("Did you mean 'ToUpper'?");
    }

    @Test
    void anExtractorThatSplitsRowsHasItsFileSplit() throws IOException {
        for (ScriptCase.Section file : operatorCases().get(0).all("file")) {
            sandbox.write(file.argument(), file.bytes());
        }
        sandbox.succeed(RunMode.TINY_BATCHES_AND_SPLITS, """
                REFERENCE ASSEMBLY Trees;
                @rows = EXTRACT name string, n int, first bool FROM "pairs.txt" USING new Trees.Pairs();
                OUTPUT (SELECT DISTINCT first FROM @rows) TO "o.csv" USING Outputters.Csv();
                """);
        assertThat(sandbox.lines("o.csv")).containsExactlyInAnyOrder("True", "False");
    }

    private static List<ScriptCase> operatorCases() throws IOException {
        return ScriptCase.parse(Files.readString(Path.of("src/test/csharp/operators.test")));
    }

    /** The operators' cases, with their library built as Visual Studio would: against another, signed, copy of the API. */
    @TestFactory
    Stream<DynamicTest> aDllServesAsItsSourceDoes(@TempDir Path folder) throws Exception {
        List<ScriptCase> cases = operatorCases();
        byte[] dll = signedBuildOf(cases.get(0).all("file").get(1).text(), folder);
        // Without its symbols, a DLL has no lines to report.
        return cases.stream()
                .filter(script -> script.all("error").isEmpty())
                .map(script -> DynamicTest.dynamicTest(script.name(), () -> {
                    Sandbox own = Sandbox.withMono(Files.createTempDirectory(folder, "case"));
                    own.write("Trees.dll", dll);
                    List<ScriptCase.Section> sections = new ArrayList<>(
                            script.sections().subList(2, script.sections().size()));
                    sections.add(new ScriptCase.Section("before", "", "CREATE ASSEMBLY Trees FROM \"Trees.dll\";"));
                    ScriptFilesTest.check(
                            script.name(),
                            new ScriptCase(script.name(), sections),
                            RunMode.OVER_THE_WIRE::newEngine,
                            2,
                            false,
                            own);
                }));
    }

    private static byte[] signedBuildOf(String source, Path folder) throws Exception {
        // The header of a public key, whose modulus does not matter while nothing is signed with it.
        byte[] key = Arrays.copyOf(
                HexFormat.of().parseHex("0024000004800000940000000602000000240000525341310004000001000100"), 160);
        Arrays.fill(key, 32, key.length, (byte) 0xB7);
        Files.write(folder.resolve("key"), key);
        Files.writeString(folder.resolve("Trees.cs"), source);
        String api = Path.of("../dotnet/src/main/resources/csharp/Interfaces").toAbsolutePath() + "/*.cs";
        for (List<String> command : List.of(
                List.of(
                        "mcs",
                        "-t:library",
                        "-keyfile:key",
                        "-delaysign+",
                        "-out:Microsoft.Analytics.Interfaces.dll",
                        api),
                List.of("mcs", "-t:library", "-r:Microsoft.Analytics.Interfaces.dll", "Trees.cs"))) {
            Process compiler = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String said = new String(compiler.getInputStream().readAllBytes(), UTF_8);
            assertThat(compiler.waitFor()).as(said).isZero();
        }
        byte[] token = Arrays.copyOfRange(MessageDigest.getInstance("SHA-1").digest(key), 12, 20);
        ArrayUtils.reverse(token);
        String dll = Files.readString(folder.resolve("Trees.dll"), ISO_8859_1);
        assertThat(dll).contains(new String(token, ISO_8859_1));
        return dll.replace(
                        new String(token, ISO_8859_1),
                        new String(HexFormat.of().parseHex("9f877b68b06e0b5e"), ISO_8859_1))
                .getBytes(ISO_8859_1);
    }
}
