package dev.tarn.dotnet.run;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.UserCode;
import dev.tarn.core.foreign.ForeignRuntime;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.Scan;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.dotnet.host.HostProcess;
import dev.tarn.dotnet.host.Mono;
import dev.tarn.dotnet.host.Protocol;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

public final class MonoRuntime implements ForeignRuntime {
    @Override
    public Operator operator(Plan.User plan, Workspace workspace, Consumer<Batch> output) {
        return plan.operation().role().takesGroups()
                ? new GroupOperator(plan, workspace, output)
                : new RowOperator(plan, workspace, output);
    }

    @Override
    public IOConsumer<Scan> reader(Expr extractor, List<Field> fields, Workspace workspace) {
        var remote = RemoteOperator.open(new Definition("EXTRACT", extractor, List.of(), fields), workspace);
        return scan -> SplitFeed.extract(remote, scan);
    }

    @Override
    public Layout layout(Expr outputter, List<Field> columns) {
        return new OutputterLayout(outputter, columns);
    }

    /** Works out an expression over constants, in a host and a folder that last no longer. */
    public static Expr.Constant evaluate(Expr expression, UserCode code, Mono mono, Path folder, long memoryBytes) {
        List<Field> result = List.of(new Field("", expression.type()));
        Column[] value = {new Column(expression.type(), 1)};
        var pool = new HostPool(mono, folder, code, memoryBytes);
        try (HostProcess host = pool.start()) {
            var remote = new RemoteOperator(
                    host, new Definition("EVALUATE", expression, List.of(List.of()), result), 1, bytes -> {});
            Protocol.append(Protocol.append(remote.newRun(), Protocol.Mark.ROW), Protocol.Mark.END);
            remote.run(RemoteOperator.Feed.NONE, rows -> new ResultDecoder(result, 1).decode(rows, value) == 0);
        } finally {
            pool.close();
        }
        return Constants.read(value[0], 0);
    }
}
