package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jline.terminal.Size;
import org.jline.terminal.impl.jni.JniNativePty;
import org.jline.terminal.impl.jni.JniTerminalProvider;

/** A process of Tarn's in a session of its own, whose controlling terminal the test types on and reads. */
final class PseudoTerminal implements AutoCloseable {
    static final String CTRL_C = "\u0003";
    static final String CTRL_D = "\u0004";
    static final String UP = "\u001BOA";

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Pattern CONTROL_SEQUENCE = Pattern.compile("\u001B(\\[[0-9;?<>=]*[$ ]?[A-Za-z]|[=>])|\r");

    private final JniNativePty pty;
    private final Process process;
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private int seen;

    PseudoTerminal(Path folder, int columns, int rows, String... arguments) throws IOException {
        pty = (JniNativePty) new JniTerminalProvider().open(null, Size.of(columns, rows));
        // The first terminal that a session's leader opens becomes that of the session. A build may ignore Ctrl-C, and
        // pass that on.
        var builder = new ProcessBuilder(
                "setsid", "env", "--default-signal=INT", "sh", "-c", "exec \"$@\" <>\"$0\" >&0 2>&0", pty.getName());
        builder.command().addAll(ServiceProcess.tarn(arguments).command());
        builder.environment()
                .putAll(Map.of(
                        "TERM",
                        "xterm",
                        "TARN_HOME",
                        folder.resolve("home").toString(),
                        "XDG_CACHE_HOME",
                        folder.resolve("cache").toString()));
        process = builder.directory(folder.toFile()).start();
    }

    void type(String keys) throws IOException {
        pty.getMasterOutput().write(keys.getBytes(UTF_8));
    }

    /** Returns all that has been shown since the last call, up to the end of the text. */
    String await(String text) throws IOException, InterruptedException {
        for (Instant deadline = Instant.now().plus(PATIENCE); ; Thread.sleep(5)) {
            InputStream screen = pty.getMasterInput();
            byte[] more = new byte[screen.available()];
            shown.write(more, 0, screen.read(more));
            String fresh = CONTROL_SEQUENCE
                    .matcher(shown.toString(UTF_8))
                    .replaceAll("")
                    .substring(seen);
            if (fresh.contains(text)) {
                int end = fresh.indexOf(text) + text.length();
                seen += end;
                return fresh.substring(0, end);
            }
            assertThat(Instant.now())
                    .as("the time of '%s' after:%n%s", text, fresh)
                    .isBefore(deadline);
        }
    }

    int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        return process.exitValue();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        pty.close();
    }
}
