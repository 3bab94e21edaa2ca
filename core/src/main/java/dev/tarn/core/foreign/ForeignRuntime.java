package dev.tarn.core.foreign;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.Scan;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

/** Runs the operators, extractors and outputters that {@link Expr#isForeign foreign} expressions make. */
public interface ForeignRuntime {
    static ForeignRuntime installed() {
        return ServiceLoader.load(ForeignRuntime.class, ForeignRuntime.class.getClassLoader())
                .findFirst()
                .orElseThrow();
    }

    Operator operator(Plan.User plan, Workspace workspace, Consumer<Batch> output);

    /** For all the splits of one vertex. */
    IOConsumer<Scan> reader(Expr extractor, List<Field> fields, Workspace workspace);

    Layout layout(Expr outputter, List<Field> columns);
}
