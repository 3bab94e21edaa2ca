package dev.tarn.dotnet.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.UserCode;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.store.EnvironmentVariables;
import dev.tarn.dotnet.host.HostProcess;
import dev.tarn.dotnet.host.Mono;
import dev.tarn.dotnet.host.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/**
 * A job's hosts on one machine, in a folder that has its assemblies and resources. A vertex has one host for all its
 * operators, and the next vertex takes that over, so there is one for each busy AU.
 */
final class HostPool implements SpillArea.Resident {
    /** Mono itself needs a third of this. */
    private static final long LEAST_SHARE = 96 << 20;

    private final Mono mono;
    private final Path folder;
    private final HostProcess.Allowance allowance;
    private final Deque<HostProcess> idle = new ArrayDeque<>();
    private final Map<Thread, Lease> lent = new HashMap<>();
    private final Map<Thread, Integer> users = new HashMap<>();
    private volatile int count;

    /** The host's memory is counted in the job's pool, so that Tarn's own rows spill sooner. */
    record Lease(HostProcess host, Reservation memory) {}

    /** The hosts share {@code bytes} equally, but none gets more than half. */
    HostPool(Mono mono, Path folder, UserCode code, long bytes) {
        this.mono = mono;
        this.folder = folder;
        allowance = new HostProcess.Allowance(
                code.timeoutSeconds(),
                () -> Math.max(LEAST_SHARE, bytes / Math.max(2, count)),
                Math.max(LEAST_SHARE, bytes / 2));
        try {
            Files.createDirectories(folder);
            for (Map<String, String> files : List.of(code.files(), code.assemblies())) {
                for (Map.Entry<String, String> file : files.entrySet()) {
                    Files.write(
                            folder.resolve(FilenameUtils.getName(file.getKey())),
                            Base64.getDecoder().decode(file.getValue()));
                }
            }
        } catch (IOException e) {
            throw JobFailure.io("put the job's assemblies in " + folder, e, "Free some space.");
        }
    }

    /** The host of the vertex that has this workspace, until all the workspaces that asked for it are closed. */
    static Lease leaseOf(Workspace workspace) {
        SpillArea area = workspace.spillArea();
        return area.resident(
                        HostPool.class,
                        folder -> new HostPool(
                                Mono.find(EnvironmentVariables.OF_PROCESS)
                                        .orElseThrow(() -> JobFailure.user(
                                                "The job has .NET code, but a machine that runs its vertices has no Mono.",
                                                ForeignCompiler.HOW_TO_INSTALL)),
                                folder,
                                workspace.evaluation().code(),
                                area.pool().capacity()))
                .lend(workspace);
    }

    private synchronized Lease lend(Workspace workspace) {
        Thread thread = Thread.currentThread();
        Lease lease = lent.computeIfAbsent(
                thread,
                unused -> new Lease(
                        idle.isEmpty() ? start() : idle.pop(),
                        new Reservation(workspace.spillArea().pool())));
        count = idle.size() + lent.size();
        users.merge(thread, 1, Integer::sum);
        workspace.onClose(() -> takeBack(thread));
        return lease;
    }

    HostProcess start() {
        return new HostProcess(mono, folder.resolve(Protocol.PROGRAM).toAbsolutePath(), folder, List.of(), allowance);
    }

    private synchronized void takeBack(Thread thread) {
        if (users.computeIfPresent(thread, (unused, left) -> left > 1 ? left - 1 : null) != null) {
            return;
        }
        Lease lease = requireNonNull(lent.remove(thread));
        lease.memory().close();
        HostProcess host = lease.host();
        if (host.isAlive()) {
            idle.push(host);
        } else {
            host.close();
        }
    }

    @Override
    public synchronized void close() {
        idle.forEach(HostProcess::close);
        lent.values().forEach(lease -> lease.host().close());
        FileUtils.deleteQuietly(folder.toFile());
    }
}
