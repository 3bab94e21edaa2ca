package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Types a query again and again into {@code tarn sql}, on a terminal that util-linux's {@code script} gives it. */
final class WarmShell {
    private static final String PROMPT = "tarn> ";

    private final Process process;
    private final Reader screen;

    private WarmShell(Process process) {
        this.process = process;
        screen = process.inputReader(UTF_8);
    }

    /** The seconds from each Enter to the next prompt. Each answer must hold the expected text. */
    static List<Double> times(Path folder, String query, String expected, int count)
            throws IOException, InterruptedException {
        var builder = new ProcessBuilder(
                "script", "--quiet", "--command", "stty cols 200 rows 50; exec \"$TARN\" sql", "/dev/null");
        builder.environment()
                .putAll(Map.of(
                        "TARN",
                        Benchmarks.checkout().resolve("tarn").toString(),
                        "TERM",
                        "xterm",
                        "TARN_HOME",
                        folder.resolve("home").toString()));
        var shell = new WarmShell(builder.directory(folder.toFile()).start());
        try {
            shell.readUpTo(PROMPT);
            List<Double> seconds = new ArrayList<>();
            while (seconds.size() < count) {
                seconds.add(shell.time(query, expected));
            }
            shell.type(".quit\r");
            shell.process.waitFor();
            return seconds;
        } finally {
            shell.process.destroy();
        }
    }

    private double time(String query, String expected) throws IOException {
        type(query + ";");
        readUpTo(";");
        long start = System.nanoTime();
        type("\r");
        String answer = readUpTo(PROMPT);
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!answer.contains(expected)) {
            throw new IllegalStateException("The shell gave the wrong answer:\n" + answer);
        }
        return seconds;
    }

    private void type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private String readUpTo(String end) throws IOException {
        var shown = new StringBuilder();
        while (shown.indexOf(end, shown.length() - end.length()) < 0) {
            int next = screen.read();
            if (next < 0) {
                throw new EOFException("The shell ended after:\n" + shown);
            }
            shown.append((char) next);
        }
        return shown.toString();
    }
}
