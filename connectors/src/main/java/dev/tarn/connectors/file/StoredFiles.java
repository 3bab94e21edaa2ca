package dev.tarn.connectors.file;

import dev.tarn.connectors.custom.UserScan;
import dev.tarn.connectors.output.FileWriter;
import dev.tarn.connectors.output.Layouts;
import dev.tarn.connectors.output.PartsWriter;
import dev.tarn.connectors.store.SmallFiles;
import dev.tarn.connectors.store.SpareSlots;
import dev.tarn.connectors.store.Store;
import dev.tarn.connectors.text.TextReader;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.foreign.ForeignRuntime;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.format.VertexFiles;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.usercode.Instantiator;
import dev.tarn.core.vector.Batch;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOConsumer;

/**
 * A vertex's files, in a store.
 *
 * @param progress is told how many stored bytes were read
 */
public record StoredFiles(Store store, SpareSlots spareSlots, LongConsumer progress, Instantiator instantiator)
        implements VertexFiles {
    @Override
    public void scan(
            Plan.Extract plan,
            VertexInput vertexInput,
            ScanReporter reporter,
            Workspace workspace,
            Consumer<Batch> output) {
        Store prefetching = SmallFiles.over(store, vertexInput, workspace);
        IOConsumer<Scan> reader = readerOf(plan, workspace);
        for (VertexInput.Split split : vertexInput.splits()) {
            try (Workspace scope = workspace.nested()) {
                CompressedRangeReader compressedRange = split.compressedRange() == null
                        ? null
                        : new CompressedRangeReader(split.compressedRange(), split.end());
                var source = new StoredSource(split.file(), prefetching, scope, spareSlots, progress, compressedRange);
                reader.accept(new Scan(plan, split, source, reporter, output));
                if (compressedRange != null && !reporter.hasBadRows() && !reporter.isFull()) {
                    reporter.leaveChecksums(compressedRange.checksums(source));
                }
            } catch (IOException e) {
                throw UnreadableFile.failure(split.file(), e);
            }
            if (reporter.hasBadRows() || reporter.isFull()) {
                return;
            }
        }
    }

    private IOConsumer<Scan> readerOf(Plan.Extract plan, Workspace workspace) {
        Format format = plan.format();
        if (format instanceof Format.Named named) {
            return scan -> read(named, scan);
        }
        if (format instanceof Format.Custom custom && custom.instance().isForeign()) {
            return ForeignRuntime.installed().reader(custom.instance(), plan.fields(), workspace);
        }
        if (format instanceof Format.Custom custom) {
            Object extractor = instantiator
                    .instancesOf(custom.instance(), workspace.evaluation())
                    .get();
            return scan -> new UserScan(custom.instance(), scan).read(extractor);
        }
        return scan -> TextReader.read((TextFormat) format, scan);
    }

    private void read(Format.Named format, Scan scan) throws IOException {
        InputFormat input = Connectors.input(format);
        if (scan.plan().options().assumptions() != null
                && input.declaresColumns()
                && scan.split().start() == 0
                && !new SchemaInference(store, scan.workspace())
                        .foretells(scan.plan(), scan.split().file())) {
            scan.reporter().contradict(0, "the file has other columns or types");
        } else {
            input.read(format, scan);
        }
    }

    @Override
    public void survey(VertexInput.Split split, ScanReporter reporter, Workspace workspace) {
        SurveyScan.run(split, new StoredSource(split.file(), store, workspace, spareSlots, progress), reporter);
    }

    @Override
    public Operator writer(Sink.Output sink, int width, Workspace workspace, BlockSink blocks) {
        Layout layout = Layouts.of(sink.file(), instantiator);
        return sink instanceof Sink.Parts parts
                ? new PartsWriter(parts, layout, width, workspace, blocks)
                : new FileWriter(sink.file(), layout, workspace, blocks);
    }
}
