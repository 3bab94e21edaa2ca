package dev.tarn.connectors.delta;

import com.google.common.collect.AbstractIterator;
import dev.tarn.connectors.lake.ParquetRows;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockDecoder;
import dev.tarn.core.vector.BlockEncoder;
import dev.tarn.core.vector.Positions;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Reads a log's checkpoints with Tarn's reader. That pushes batches and Kernel pulls them, so they wait in blocks that can spill. */
record Checkpoints(LakeStorage storage, Workspace workspace) implements ParquetHandler {
    /** The predicate only allows pruning, and need not be applied. */
    @Override
    public CloseableIterator<FileReadResult> readParquetFiles(
            CloseableIterator<FileStatus> files, StructType schema, Optional<Predicate> predicate) {
        Plan.Extract plan = ParquetRows.plan(
                KernelTypes.fieldsOf(schema.fields(), IllegalArgumentException::new), List.of(), ParquetRows.FORMAT);
        return files.flatMap(
                file -> batchesOf(file, plan, schema).map(batch -> new FileReadResult(batch, file.getPath())));
    }

    private CloseableIterator<ColumnarBatch> batchesOf(FileStatus status, Plan.Extract plan, StructType schema) {
        Workspace scope = workspace.nested();
        BlockSource blocks =
                blocksOf(Uncheck.get(() -> storage.describe(KernelFiles.pathOf(status.getPath()))), plan, scope);
        var decoder = new BlockDecoder(plan.schema());
        Batch batch = scope.newBatch(plan.schema());
        return Utils.toCloseableIterator(new AbstractIterator<>() {
            @Override
            protected @Nullable ColumnarBatch computeNext() {
                byte[] block = blocks.next();
                if (block == null) {
                    scope.close();
                    return endOfData();
                }
                scope.checkCancelled();
                decoder.open(block);
                int rows = decoder.rowsLeft();
                batch.clear();
                decoder.read(batch, 0, rows);
                return KernelValues.batchOf(batch.seal(rows), schema);
            }
        });
    }

    private BlockSource blocksOf(InputFile file, Plan.Extract plan, Workspace scope) {
        BucketStore store = scope.newBuckets(1);
        BucketStore.Writer writer = store.newWriter();
        var encoder = new BlockEncoder(scope.batchRows());
        try (Workspace reading = scope.nested()) {
            ParquetRows.read(plan, storage.source(file, reading), batch -> {
                Bytes block = encoder.encode(batch.columns(plan.used()), Positions.inOrder(batch.rows()), batch.rows());
                writer.write(0, block.array(), block.length());
            });
        } catch (IOException e) {
            throw UnreadableFile.failure(file, e);
        }
        writer.accept();
        return store.read(0);
    }

    @Override
    public CloseableIterator<DataFileStatus> writeParquetFiles(
            String folder, CloseableIterator<FilteredColumnarBatch> rows, List<Column> statistics) {
        throw KernelFiles.readOnly();
    }

    @Override
    public void writeParquetFileAtomically(String path, CloseableIterator<FilteredColumnarBatch> rows) {
        throw KernelFiles.readOnly();
    }
}
