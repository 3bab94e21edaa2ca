package dev.tarn.engine;

import dev.tarn.connectors.store.Store;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Hosts;
import dev.tarn.engine.host.LocalHosts;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexContext;
import dev.tarn.executor.vertex.VertexRunner;
import dev.tarn.parser.Script;
import dev.tarn.planner.physical.Capacity;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Makes jobs that share one pool of memory. */
public final class Engine {
    private final Hosts hosts;
    private final MemoryPool pool;
    private final boolean keepsBlocks;
    private final boolean rewrites;

    /** Its jobs keep to this much of the JVM's heap. */
    public Engine(long heapBytes) {
        this(MemoryBudget.ofHeap(heapBytes), Tuning.DEFAULT, VertexRunner::run);
    }

    /** Its jobs are compiled and committed here, with this much of the heap, and their vertices run on the hosts. */
    public Engine(long heapBytes, Hosts hosts) {
        this(MemoryBudget.ofHeap(heapBytes), hosts, true, true);
    }

    Engine(MemoryBudget budget, Tuning tuning, BiFunction<Vertex, VertexContext, VertexResult> runner) {
        this(budget, tuning, runner, true);
    }

    Engine(
            MemoryBudget budget,
            Tuning tuning,
            BiFunction<Vertex, VertexContext, VertexResult> runner,
            boolean rewrites) {
        this(budget, new LocalHosts(budget, tuning, runner), tuning.keepsBlocks(), rewrites);
    }

    private Engine(MemoryBudget budget, Hosts hosts, boolean keepsBlocks, boolean rewrites) {
        pool = new MemoryPool(budget.poolBytes());
        this.hosts = hosts;
        this.keepsBlocks = keepsBlocks;
        this.rewrites = rewrites;
    }

    /** The {@link CodeBehind} beside the script goes with it. Throws a {@link JobFailure} if a file cannot be read. */
    public Job newJob(Path script, JobOptions options) {
        return newJob(
                script.toString(),
                ScriptFiles.read(script),
                Language.ofName(script.toString()),
                CodeBehind.beside(script),
                options);
    }

    public Job newJob(String scriptName, String scriptText, JobOptions options) {
        return newJob(scriptName, scriptText, Optional.empty(), options);
    }

    public Job newJob(String scriptName, String scriptText, Optional<String> javaText, JobOptions options) {
        return newJob(scriptName, scriptText, Language.ofName(scriptName), javaText, options);
    }

    public Job newJob(
            String scriptName, String scriptText, Language language, Optional<String> javaText, JobOptions options) {
        return newJob(scriptName, scriptText, language, CodeBehind.ofJava(javaText), options);
    }

    /** Only U-SQL can call the code. */
    public Job newJob(String scriptName, String scriptText, Language language, CodeBehind code, JobOptions options) {
        return new Job(
                this, new JobSource(new Script(scriptName, scriptText), language, code, Optional.empty()), options);
    }

    /** For a script whose name does not tell its language. */
    public Job newJob(String scriptName, String scriptText, Language language, JobOptions options) {
        return newJob(scriptName, scriptText, language, Optional.empty(), options);
    }

    /** For SQL that goes on from the session's earlier jobs. */
    public Job newJob(String scriptName, String scriptText, SqlSession session, JobOptions options) {
        return new Job(
                this,
                new JobSource(new Script(scriptName, scriptText), Language.SQL, CodeBehind.NONE, Optional.of(session)),
                options);
    }

    /** Runs the statements as one job. See {@link Job#query}. */
    public QueryRows query(String sql, JobOptions options) {
        return newJob("<query>", sql, Language.SQL, options).query();
    }

    boolean rewrites() {
        return rewrites;
    }

    MemoryPool pool() {
        return pool;
    }

    Capacity capacity(int au) {
        return hosts.capacity(au);
    }

    Host newHost(int au, Store store, Scratch scratch, BooleanSupplier cancelled, Consumer<Problem> warnings) {
        return hosts.open(
                au, new Host.Services(store, new SpillArea(scratch.folder(), pool, keepsBlocks), cancelled, warnings));
    }
}
