package dev.tarn.executor.vertex;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.format.Connectors;
import dev.tarn.executor.format.FileSource;
import dev.tarn.executor.format.Findings;
import dev.tarn.executor.format.Scan;
import dev.tarn.executor.format.StretchReader;
import dev.tarn.executor.format.UnreadableFile;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.plan.TextFormat;
import dev.tarn.executor.store.SmallFiles;
import dev.tarn.executor.store.Store;
import dev.tarn.executor.text.TextReader;
import dev.tarn.executor.udo.UserScan;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a vertex's share of an extract's files, each in a workspace of its own. */
final class FileScans {
    private final Plan.Extract plan;
    private final VertexContext context;
    private final Findings findings;
    private @Nullable Object userCode;

    FileScans(Plan.Extract plan, VertexContext context, Findings findings) {
        this.plan = plan;
        this.context = context;
        this.findings = findings;
    }

    void read(Share share, Workspace workspace, Consumer<Batch> output) {
        Store store = SmallFiles.over(context.store(), share, workspace);
        for (Share.Split split : share.splits()) {
            try (Workspace scope = workspace.nested()) {
                StretchReader stretch = split.stretch() == null ? null : new StretchReader(split.stretch());
                var source =
                        new FileSource(split.file(), store, scope, context.spareSlots(), context::advance, stretch);
                read(new Scan(plan, split, source, findings, output));
                if (stretch != null && !findings.hasBadRows()) {
                    findings.leaveChecksums(stretch.checksums(source));
                }
            } catch (IOException e) {
                throw UnreadableFile.failure(split.file(), e);
            }
            if (findings.hasBadRows()) {
                return;
            }
        }
    }

    private void read(Scan scan) throws IOException {
        if (plan.format() instanceof Format.Named format) {
            Connectors.input(format).read(format, scan);
        } else if (plan.format() instanceof Format.Custom custom) {
            if (userCode == null) {
                userCode = ExpressionCompiler.instancesOf(
                                custom.instance(), scan.workspace().moment())
                        .get();
            }
            new UserScan(custom.instance(), scan).read(userCode);
        } else {
            TextReader.read((TextFormat) plan.format(), scan);
        }
    }
}
