package dev.tarn.engine.stage;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.executor.output.Layouts;
import dev.tarn.executor.plan.Digits;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.PathPiece;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans the last stages of an output. Its rows are stored first if they must be sorted, measured or brought together. */
record OutputPlanner(Stages stages) {
    void write(Fragment rows, BoundScript.Output output) {
        if (!(output.sink() instanceof Sink.Output sink)
                || (output.order().isEmpty() && !Layouts.needsDigits(sink.file()) && !needsOneVertex(sink))) {
            stages.write(rows, output.sink(), false, output);
            return;
        }
        boolean needsDigits = Layouts.needsDigits(sink.file());
        var sorts = new SortPlanner(stages);
        Plan.ShuffleRead stored = sorts.sample(rows, output.order(), needsDigits);
        Map<String, Digits> digits = IntStream.range(
                        0, needsDigits ? output.columns().size() : 0)
                .boxed()
                .collect(Collectors.toMap(output.columns()::get, stages.output(stored)::digits));
        stages.write(
                output.order().isEmpty()
                        ? new Fragment(stored)
                        : sorts.sort(stored, output.order(), output.columns().size()),
                sink.withFile(sink.file().withDigits(digits)),
                needsOneVertex(sink),
                output);
    }

    /** A script's own outputter writes a file from start to end, so only numbered parts can be written side by side. */
    private static boolean needsOneVertex(Sink.Output sink) {
        return sink.file().format() instanceof Format.Custom
                && !(sink instanceof Sink.Parts parts && parts.path().contains(PathPiece.of(PathPiece.PART_NUMBER)));
    }
}
