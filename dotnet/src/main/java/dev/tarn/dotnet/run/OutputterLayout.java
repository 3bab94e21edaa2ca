package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.format.Layout;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import dev.tarn.dotnet.host.Protocol;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The files of an outputter. One vertex writes each, so every flush ends one. */
record OutputterLayout(Expr outputter, List<Field> columns) implements Layout {
    @Override
    public String extension() {
        return ".txt";
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        var remote = RemoteOperator.open(new Definition("OUTPUT", outputter, List.of(columns), List.of()), workspace);
        List<Type> schema = columns.stream().map(Field::type).toList();
        var rows = new RowEncoder(RowCodec.ofRange(schema, 0, schema.size()));
        Batch slice = workspace.newBatch(schema);
        var piece = new Bytes();
        var file = new RemoteOperator.Feed() {
            @Override
            public void write(Bytes written) {
                if (piece.append(written).length() >= PIECE_BYTES) {
                    pieces.write(piece);
                }
            }
        };
        Predicate<Bytes> collect = written -> {
            file.write(written);
            return true;
        };
        return new Encoder() {
            @Override
            public void append(Batch batch, int from, int to) {
                if (from < to) {
                    rows.appendAll(
                            slice.select(batch, IntStream.range(from, to).toArray(), to - from), remote.newRun());
                    remote.run(file, collect);
                }
            }

            @Override
            public void flush() {
                Protocol.append(Protocol.append(remote.newRun(), Protocol.Mark.END_OF_GROUP), Protocol.Mark.END);
                remote.run(file, collect);
                pieces.write(piece);
            }
        };
    }
}
