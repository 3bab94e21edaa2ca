package dev.tarn.engine.bind;

import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import dev.tarn.parser.ScriptError;
import java.nio.file.Path;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** What a script writes, unless it has errors. */
public record BoundScript(
        List<Output> outputs, List<Rejects> rejects, List<ScriptError> errors, List<ScriptError> warnings) {
    /**
     * The plan gives the named columns, then any others that {@code order} sorts by.
     *
     * @param path of the file, or of the folder under which a partitioned output's paths start
     */
    public record Output(RelNode plan, List<String> columns, List<Plan.SortKey> order, Path path, Sink.Output sink) {}

    /** Takes an extract's bad rows. More than {@code most} of them fail the job. */
    public record Rejects(Path path, long most) {}
}
