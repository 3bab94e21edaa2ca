package dev.tarn.dotnet.build;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.UserCode;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.function.Library;
import dev.tarn.core.store.EnvironmentVariables;
import dev.tarn.dotnet.host.HostProcess;
import dev.tarn.dotnet.host.Mono;
import dev.tarn.dotnet.run.MonoRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Compiles one job's C#. It looks for Mono only when it is asked to. */
public final class MonoCompiler implements ForeignCompiler {
    /** Describing an expression runs no user code, so the job's own limits do not apply. */
    private static final HostProcess.Allowance DESCRIBING = new HostProcess.Allowance(600, () -> 1L << 30, 1L << 30);

    private final EnvironmentVariables environment;
    private final BuildCache cache;
    private final Map<String, Path> assemblies;
    private final long timeoutSeconds;
    private final long memoryBytes;

    private List<Library> built = List.of();
    private @Nullable Build build;

    /** {@code assemblies} are those that the settings name, and {@code memoryBytes} is what the job's hosts share. */
    public MonoCompiler(
            EnvironmentVariables environment,
            Path cacheFolder,
            Map<String, Path> assemblies,
            long timeoutSeconds,
            long memoryBytes) {
        this.environment = environment;
        cache = new BuildCache(cacheFolder);
        this.assemblies = assemblies;
        this.timeoutSeconds = timeoutSeconds;
        this.memoryBytes = memoryBytes;
    }

    @Override
    public boolean isInstalled() {
        return Mono.find(environment)
                .filter(mono -> Files.exists(mono.compiler()))
                .isPresent();
    }

    private Mono mono() {
        return Mono.find(environment).orElseThrow();
    }

    @Override
    public boolean mayKnow(String name, List<String> namespaces) {
        return building(() -> new Framework(mono()).mayKnow(name, namespaces));
    }

    @Override
    public boolean isDeclared(String assembly) {
        return assemblies.containsKey(assembly);
    }

    @Override
    public List<Library> declared(String assembly) {
        Path path = requireNonNull(assemblies.get(assembly));
        try {
            return Projects.read(assembly, path);
        } catch (IOException | UncheckedIOException e) {
            Problem problem = JobFailure.io(
                            "read the assembly " + assembly + " from " + path,
                            e instanceof UncheckedIOException walking
                                    ? requireNonNull(walking.getCause())
                                    : (IOException) e,
                            "")
                    .problem();
            throw JobFailure.user(
                    problem.message(),
                    "Under [assemblies] in tarn.toml, name a DLL, a .csproj file or a folder of .cs files.");
        }
    }

    @Override
    public Compiled compile(String expression, List<String> namespaces, List<Library> libraries) {
        return building(() -> {
            if (build == null || !built.equals(libraries)) {
                build = new Build(mono(), cache, DESCRIBING, libraries);
                built = List.copyOf(libraries);
            }
            return build.expression(HostSources.around(expression, namespaces));
        });
    }

    @Override
    public Expr.Constant evaluate(Expr.Apply expression, UserCode code) {
        return building(() -> MonoRuntime.evaluate(expression, code, mono(), cache.newDraft(), memoryBytes));
    }

    @Override
    public long timeoutSeconds() {
        return timeoutSeconds;
    }

    private <T> T building(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw JobFailure.io(
                    "compile C# in " + cache.folder(),
                    e,
                    "Check that Mono works, and that this folder can be written to.");
        }
    }
}
