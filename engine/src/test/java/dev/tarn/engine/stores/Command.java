package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a script in a process whose environment has nothing but what a test gives it. It prints the job's messages. */
final class Command {
    private Command() {}

    public static void main(String[] arguments) throws IOException {
        var sandbox = new Sandbox(Path.of(arguments[0]));
        System.out.print(Sandbox.messages(
                sandbox.run(RunMode.ONE_AU, sandbox.settings(), arguments[1]).diagnostics()));
    }

    static Process start(Sandbox sandbox, Map<String, String> variables, String script, String... jvmOptions)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Server.JAVA,
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + sandbox.folder()));
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Command.class.getName(),
                sandbox.folder().toString(),
                script));
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        // No credential chain may ask a cloud's metadata service.
        builder.environment()
                .putAll(Map.of(
                        "AWS_EC2_METADATA_DISABLED",
                        "true",
                        "NO_GCE_CHECK",
                        "true",
                        "AZURE_TOKEN_CREDENTIALS",
                        "EnvironmentCredential"));
        builder.environment().putAll(variables);
        return builder.start();
    }

    static String run(Sandbox sandbox, Map<String, String> variables, String script, String... jvmOptions)
            throws IOException {
        return new String(
                start(sandbox, variables, script, jvmOptions).getInputStream().readAllBytes(), UTF_8);
    }
}
