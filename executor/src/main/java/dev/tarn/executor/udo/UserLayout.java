package dev.tarn.executor.udo;

import dev.tarn.api.Outputter;
import dev.tarn.api.Row;
import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.format.Layout;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Field;
import dev.tarn.executor.plan.UserOperation;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of a script's own outputter. One vertex writes each, so every flush ends one. */
public record UserLayout(Expr instance, List<Field> columns) implements Layout {
    @Override
    public String extension() {
        return ".txt";
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        List<String> names = columns.stream().map(Field::name).toList();
        var rows = new RowMaker(
                new UserOperation.Side(0, names),
                columns.stream().map(Field::type).toList());
        Supplier<Object> instances = ExpressionCompiler.instancesOf(instance, workspace.moment());
        var calls = new Emitter(instance, List.of(), workspace, () -> {});
        var piece = new Bytes();
        OutputStream out = piece.asStream();
        return new Encoder() {
            private @Nullable Outputter current;

            private Outputter started() {
                if (current == null) {
                    var outputter = (Outputter) instances.get();
                    calls.guard(() -> outputter.start(names, out), () -> "the start of a file");
                    current = outputter;
                }
                return current;
            }

            @Override
            public void append(Batch batch, int from, int to) {
                for (int row = from; row < to; row++) {
                    Outputter outputter = started();
                    Row given = rows.rowOf(batch, row);
                    calls.guard(() -> outputter.write(given, out), () -> "the row " + given);
                    if (piece.length() >= PIECE_BYTES) {
                        pieces.write(piece);
                    }
                }
            }

            @Override
            public void flush() {
                Outputter outputter = started();
                calls.guard(() -> outputter.finish(out), () -> "the end of a file");
                current = null;
                pieces.write(piece);
            }
        };
    }
}
