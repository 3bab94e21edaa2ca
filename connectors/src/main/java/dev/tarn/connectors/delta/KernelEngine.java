package dev.tarn.connectors.delta;

import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.operator.Workspace;
import io.delta.kernel.defaults.engine.DefaultExpressionHandler;
import io.delta.kernel.defaults.engine.DefaultFileSystemClient;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;

/** Kernel's default engine, without the parts that need Hadoop. */
record KernelEngine(LakeStorage storage, Workspace workspace) implements Engine {
    @Override
    public ExpressionHandler getExpressionHandler() {
        return new DefaultExpressionHandler();
    }

    @Override
    public JsonHandler getJsonHandler() {
        return new DefaultJsonHandler(new KernelFiles(storage));
    }

    @Override
    public FileSystemClient getFileSystemClient() {
        return new DefaultFileSystemClient(new KernelFiles(storage));
    }

    @Override
    public ParquetHandler getParquetHandler() {
        return new Checkpoints(storage, workspace);
    }
}
