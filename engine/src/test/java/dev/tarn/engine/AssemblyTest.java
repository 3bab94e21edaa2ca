package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AssemblyTest {
    private final Sandbox sandbox;

    AssemblyTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private Path jar(String name, String body) throws IOException {
        Path classes = Files.createTempDirectory(sandbox.folder(), "classes");
        Path source = Files.writeString(classes.resolve("Tax.java"), "package shop; public class Tax {" + body + "}");
        Path jar = sandbox.root().resolve(name);
        runTool("javac", "-d", classes.toString(), source.toString());
        runTool("jar", "--create", "--file", jar.toString(), "-C", classes.toString(), "shop");
        return jar;
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private List<String> valueOf(RunMode mode, String expression) throws IOException {
        sandbox.succeed(
                mode,
                "REFERENCE ASSEMBLY Tax; OUTPUT (SELECT " + expression
                        + " AS x FROM (VALUES (100)) AS v(n)) TO \"o.csv\" USING Outputters.Csv();");
        return sandbox.lines("o.csv");
    }

    @ParameterizedTest
    @EnumSource(names = {"ONE_AU", "OVER_THE_WIRE"})
    void theCatalogKeepsItsOwnCopyOfAJarUntilItIsReplaced(RunMode mode) throws IOException {
        Path first = jar("tax.jar", "public static int on(int n) { return n / 10; }");
        sandbox.succeed(mode, "CREATE ASSEMBLY Tax FROM \"tax.jar\";");
        Files.delete(first);
        assertThat(valueOf(mode, "shop.Tax.on(n)")).containsExactly("10");

        jar("tax.jar", "public static int on(int n) { return n / 5; }");
        sandbox.succeed(mode, "DROP ASSEMBLY Tax; CREATE ASSEMBLY Tax FROM \"tax.jar\";");
        sandbox.write("job.usql.java", "class Gross { public static int of(int n) { return n + shop.Tax.on(n); } }");
        assertThat(valueOf(mode, "Gross.of(n)")).containsExactly("120");
        assertThat(Sandbox.filesUnder(sandbox.root().resolve(".tarn")))
                .filteredOn(file -> file.endsWith(".jar"))
                .hasSize(1);
    }

    @Test
    void userCodeDoesNotSeeTarnsLibraries() throws IOException {
        jar(
                "tax.jar",
                "public static String find(String name) { try { return Class.forName(name).getSimpleName(); } catch (ClassNotFoundException e) { return null; } }");
        sandbox.succeed(RunMode.ONE_AU, "CREATE ASSEMBLY Tax FROM \"tax.jar\";");
        assertThat(
                        valueOf(
                                RunMode.ONE_AU,
                                "shop.Tax.find(\"dev.tarn.api.Row\") + shop.Tax.find(\"com.fasterxml.jackson.core.JsonParser\")"))
                .containsExactly("\"Row\"");
    }

    @Test
    void aScriptDeclaresAnAssemblyForItself() throws IOException {
        jar("tax.jar", "public static int on(int n) { return n / 10; }");
        sandbox.succeed(RunMode.ONE_AU, """
                DECLARE ASSEMBLY @tax FROM "tax.jar";
                REFERENCE ASSEMBLY @tax;
                OUTPUT (SELECT shop.Tax.on(n) AS x FROM (VALUES (70)) AS v(n)) TO "o.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("o.csv")).containsExactly("7");
        assertThat(sandbox.root().resolve(".tarn")).doesNotExist();
    }

    @Test
    void aFileThatIsNoJarIsRefused() throws IOException {
        sandbox.write("tax.jar", "text");
        assertThat(Sandbox.messages(sandbox.run(RunMode.ONE_AU, "CREATE ASSEMBLY Tax FROM \"tax.jar\";")
                        .diagnostics()))
                .contains("job.usql:1:26", "not a jar");
    }
}
