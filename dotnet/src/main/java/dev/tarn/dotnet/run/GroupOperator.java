package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowCodec;
import dev.tarn.dotnet.host.Protocol;
import java.util.List;
import java.util.function.Consumer;

/** REDUCE, COMBINE and aggregates. Its input is sorted by its keys, and each run is over as many whole groups as fill a block. */
final class GroupOperator implements Operator, RemoteOperator.Feed {
    private static final Batch NO_COLUMNS = new Batch(new Column[0]);

    private final int keyCount;
    private final RowCodec keyCodec;
    private final List<RowEncoder> encoders;
    private final List<GroupQueue> sides;
    private final RemoteOperator remote;
    private final ResultBatches results;
    private final ByteStrings keys = new ByteStrings();
    private final Bytes key = new Bytes();
    private boolean open;

    GroupOperator(Plan.User plan, Workspace workspace, Consumer<Batch> output) {
        UserOperation operation = plan.operation();
        List<Type> schema = plan.input().schema();
        keyCount = operation.keyCount();
        keyCodec = RowCodec.ofRange(schema, 0, keyCount);
        encoders = operation.sides().stream()
                .map(side -> RowEncoder.of(side, schema))
                .toList();
        sides = operation.sides().stream()
                .map(side -> new GroupQueue(workspace))
                .toList();
        remote = RemoteOperator.open(
                new Definition(
                        operation.role().name(),
                        List.of(operation.instance()),
                        operation.sides().stream()
                                .map(side -> Definition.fieldsOf(side, schema))
                                .toList(),
                        operation.produced(),
                        operation.readOnly()),
                workspace);
        results = new ResultBatches(plan, workspace, output);
        // An aggregate without keys gives a row even for no input.
        open = operation.role() == UserOperation.Role.AGGREGATE && keyCount == 0;
    }

    @Override
    public void accept(Batch batch) {
        keys.clear();
        keyCodec.encodeAll(batch, keys);
        encoders.forEach(encoder -> encoder.load(batch));
        for (int row = 0; row < batch.rows(); row++) {
            if (!key.matches(keys.array(), keys.start(row), keys.start(row + 1))) {
                endGroup();
                if (sides.get(0).isFull() || sides.get(sides.size() - 1).isFull()) {
                    run();
                }
                key.clear().append(keys.array(), keys.start(row), keys.length(row));
            }
            open = true;
            int side = sides.size() > 1 ? batch.column(keyCount).getInt(row) : 0;
            encoders.get(side).append(row, sides.get(side).tail());
        }
    }

    @Override
    public void finish() {
        endGroup();
        run();
    }

    @Override
    public void read(long side, Bytes target) {
        sides.get((int) side).readBlock(target);
    }

    private void endGroup() {
        if (open) {
            sides.forEach(side -> Protocol.append(side.tail(), Protocol.Mark.END_OF_GROUP));
        }
        open = false;
    }

    private void run() {
        sides.forEach(GroupQueue::seal);
        remote.newRun();
        remote.run(this, rows -> results.handOn(rows, NO_COLUMNS));
        sides.forEach(GroupQueue::clear);
    }
}
