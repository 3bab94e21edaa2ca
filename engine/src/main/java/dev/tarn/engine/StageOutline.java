package dev.tarn.engine;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.planner.physical.OperatorTree;
import dev.tarn.planner.physical.Stage;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is known of a stage before it runs. Until it starts, the real sizes of its inputs may yet change it.
 *
 * @param inputs the numbers of the stages whose rows it reads
 * @param lines those of the script that it computes
 * @param reads the first few of its {@code files}, as the script names them
 * @param writes the path of its output, or empty
 */
public record StageOutline(
        int number,
        String name,
        List<Integer> inputs,
        List<Integer> lines,
        List<String> reads,
        int files,
        String writes) {
    private static final int FILES_NAMED = 5;

    static StageOutline of(Stage stage, ScriptLines script) {
        List<OperatorTree> operators = stage.tree().operators();
        List<InputFile> files = operators.stream()
                .flatMap(operator ->
                        operator instanceof OperatorTree.Source source ? source.files().stream() : Stream.empty())
                .toList();
        return new StageOutline(
                stage.number(),
                stage.name(),
                List.copyOf(stage.inputs()),
                script.of(Stream.concat(
                        operators.stream().flatMap(OperatorTree::sites),
                        Stream.of(stage.site()).filter(site -> stage.purpose() instanceof Stage.Output))),
                files.stream()
                        .limit(FILES_NAMED)
                        .map(file -> Location.Remote.withoutQuery(file.name()))
                        .toList(),
                files.size(),
                stage.sink() instanceof Sink.Output output ? output.file().name() : "");
    }
}
