package dev.tarn.dotnet.host;

import dev.tarn.core.store.EnvironmentVariables;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** An installation of Mono. */
public record Mono(Path program) {
    /** Tarn's other variables may hold the keys to its stores, which a library could print or pass on. */
    private static final Set<String> INHERITED =
            Set.of("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "MONO_CFG_DIR", "MONO_GAC_PREFIX");
    /** The one that {@code TARN_MONO} names, or else the one on the path. */
    public static Optional<Mono> find(EnvironmentVariables environment) {
        return environment
                .find("TARN_MONO")
                .map(named -> Stream.of(Path.of(named)))
                .orElseGet(() -> Pattern.compile(File.pathSeparator)
                        .splitAsStream(environment.find("PATH").orElse(""))
                        .map(folder -> Path.of(folder, "mono"))
                        .filter(Path::isAbsolute))
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .findFirst()
                .map(program -> new Mono(Uncheck.get(program::toRealPath)));
    }

    /** The folder of the class library and the compiler. */
    public Path framework() {
        return program.resolveSibling("../lib/mono/4.5").normalize();
    }

    public Path compiler() {
        return framework().resolve("mcs.exe");
    }

    /** The machine's zone and locale never matter, and a crash neither waits for a debugger nor writes a report. */
    public ProcessBuilder command(Path folder, List<String> arguments) {
        var command = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), arguments.stream())
                        .toList())
                .directory(folder.toFile());
        command.environment().keySet().retainAll(INHERITED);
        command.environment()
                .putAll(Map.of(
                        "TZ", "UTC", "LC_ALL", "C.UTF-8", "MONO_DEBUG", "no-gdb-backtrace", "MONO_CRASH_NOFILE", "1"));
        return command;
    }
}
