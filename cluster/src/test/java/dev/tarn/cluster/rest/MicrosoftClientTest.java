package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Node.js test in {@code src/test/adla-client}, which drives the service with Microsoft's own client. */
@Tag("npm")
class MicrosoftClientTest {
    private static final Path SOURCES = Path.of("src/test/adla-client");
    private static final Path INSTALLED = Path.of("target/adla-client");

    @Test
    void theClientSubmitsReadsListsBuildsAndCancels(@TempDir Path folder) throws Exception {
        Files.createDirectories(INSTALLED);
        for (String file : List.of("package.json", "package-lock.json", "client.test.js")) {
            Files.copy(SOURCES.resolve(file), INSTALLED.resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
        run(Map.of(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");
        try (var service = new TestService(folder, 2, "")) {
            service.write("in.csv", "1\n2\n3\n");
            run(
                    Map.of(
                            "TARN_URL",
                            service.server.url().toString(),
                            "TARN_TOKEN",
                            TestService.TOKEN,
                            "RUNAWAY",
                            TestService.RUNAWAY,
                            "NO_PROXY",
                            "127.0.0.1"),
                    "node",
                    "client.test.js");
            assertThat(service.root.resolve("sum.csv")).hasContent("6");
        }
    }

    private static void run(Map<String, String> environment, String... command)
            throws IOException, InterruptedException {
        var builder = new ProcessBuilder(command).directory(INSTALLED.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
