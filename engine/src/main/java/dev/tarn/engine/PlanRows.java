package dev.tarn.engine;

import com.google.common.collect.Lists;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Batch;
import dev.tarn.engine.JobReport.StageReport;
import dev.tarn.planner.physical.Capacity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The result of an {@code EXPLAIN}. Its values are as {@link Boxing} takes them. */
record PlanRows(List<Field> columns, List<List<Object>> rows) {
    private static final Type SECONDS = Type.decimal(12, 3);

    /** Once all of the job's stages have ended. */
    static PlanRows of(JobCompiler.Explanation explanation, Capacity capacity, JobReport run, OutputWriter writer) {
        return explanation
                .unrun()
                .map(alone -> ofText(alone.describe(alone.planFor(capacity))))
                .orElseGet(() -> ofRun(run.stages(), writer.lastStagesOf(explanation.site())));
    }

    /** A row for each line. */
    private static PlanRows ofText(String stages) {
        String text = stages.isBlank() ? "It reads and writes no rows, and so has no stages." : stages.strip();
        return new PlanRows(
                List.of(new Field("plan", Type.STRING)),
                text.lines().map(List::<Object>of).toList());
    }

    /** A row for each operator of the last stages, and of all the others that those waited for. */
    private static PlanRows ofRun(List<StageReport> stages, Set<Integer> last) {
        Set<Integer> wanted = new HashSet<>(last);
        // A stage starts after all that it awaits.
        for (StageReport stage : Lists.reverse(stages)) {
            if (wanted.contains(stage.number())) {
                wanted.addAll(stage.awaits());
                wanted.addAll(stage.inputs());
            }
        }
        return new PlanRows(
                List.of(
                        new Field("stage", Type.STRING),
                        new Field("operator", Type.STRING),
                        new Field("rows", Type.LONG),
                        new Field("seconds", SECONDS)),
                stages.stream()
                        .filter(stage -> wanted.contains(stage.number()))
                        .flatMap(stage -> stage.operators().stream()
                                .map(operator -> List.<Object>of(
                                        stage.name(),
                                        operator.name(),
                                        operator.rows(),
                                        BigDecimal.valueOf(operator.seconds())
                                                .setScale(SECONDS.scale(), RoundingMode.HALF_UP))))
                        .toList());
    }

    void forEachBatch(Workspace workspace, Consumer<Batch> action) {
        List<Type> types = columns.stream().map(Field::type).toList();
        List<Boxing> boxings = types.stream().map(Boxing::new).toList();
        var builder = new BatchBuilder(types, workspace, action);
        for (List<Object> row : rows) {
            for (int column = 0; column < types.size(); column++) {
                boxings.get(column).write(row.get(column), builder.batch().column(column), builder.row());
            }
            builder.endRow(row.toString().length());
        }
        builder.flush();
    }
}
