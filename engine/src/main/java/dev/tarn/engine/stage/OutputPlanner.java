package dev.tarn.engine.stage;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.executor.output.Layouts;
import dev.tarn.executor.plan.Digits;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans the last stages of an output. Its rows are stored first if they must be sorted, or measured for its format. */
record OutputPlanner(Stages stages) {
    void write(Fragment rows, BoundScript.Output output) {
        Sink.File file = output.sink().file();
        boolean needsDigits = Layouts.needsDigits(file);
        if (output.order().isEmpty() && !needsDigits) {
            stages.write(rows, output.sink(), output);
            return;
        }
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
                output.sink().withFile(file.withDigits(digits)),
                output);
    }
}
