package dev.tarn.planner.physical;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.PathPiece;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Digits;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans the last stages of an output. Its rows are stored first if they must be sorted, measured or brought together. */
record OutputPlanner(Stages stages, int index, PhysicalPlan.Output output) {
    void write(Fragment rows) {
        var sorts = new SortPlanner(stages);
        if (!(output.sink() instanceof Sink.Output sink)) {
            List<Plan.SortKey> order = output.order();
            write(
                    order.isEmpty()
                            ? rows
                            : sorts.sort(
                                    sorts.sample(rows, order, false),
                                    order,
                                    output.columns().size()),
                    output.sink(),
                    false);
            return;
        }
        if (output.order().isEmpty() && !Connectors.needsDigits(sink.file()) && !needsOneVertex(sink)) {
            write(rows, sink, false);
            return;
        }
        boolean needsDigits = Connectors.needsDigits(sink.file());
        Fragment stored = sorts.sample(rows, output.order(), needsDigits);
        Map<String, Digits> digits = IntStream.range(
                        0, needsDigits ? output.columns().size() : 0)
                .boxed()
                .collect(Collectors.toMap(output.columns()::get, stages.sizeOf(stored.read())::digits));
        write(
                output.order().isEmpty()
                        ? stored
                        : sorts.sort(stored, output.order(), output.columns().size()),
                sink.withFile(sink.file().withDigits(digits)),
                needsOneVertex(sink));
    }

    private void write(Fragment rows, Sink sink, boolean oneVertex) {
        int stage = stages.add(Stages.Role.OUTPUT, 0, rows, sink, new Stage.Output(index, oneVertex));
        output.selection().ifPresent(selection -> stages.root().selectedFiles().expect(selection, stage));
    }

    /** A script's own outputter writes a file from start to end, so only numbered parts can be written side by side. */
    private static boolean needsOneVertex(Sink.Output sink) {
        return sink.file().format() instanceof Format.Custom
                && !(sink instanceof Sink.Parts parts && parts.path().contains(PathPiece.of(PathPiece.PART_NUMBER)));
    }
}
