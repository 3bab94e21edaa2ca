package dev.tarn.engine.segment;

import dev.tarn.connectors.store.StoreClient;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A task that joins segments on a machine other than the job's own. Every attempt at it writes the same bytes: to new files,
 * or as the same parts.
 */
public record ConcatVertex(List<Concat> concats) {
    /**
     * What came of one concat.
     *
     * @param file in its placement's folder, or empty
     * @param tags of its parts
     */
    public record Made(SpanCopier.Copied copied, String file, List<String> tags) {}

    public record Result(List<Made> made, @Nullable Problem problem) {
        public static Result failed(Problem problem) {
            return new Result(List.of(), problem);
        }
    }

    public List<FileSpan.Stored> kept() {
        return concats.stream()
                .flatMap(concat -> FileSpan.keptAmong(concat.spans()).stream())
                .toList();
    }

    public Result run(RemoteMachine machine, Stores stores, KeptSegments kept) {
        var window = new PartAppender.Window(machine.scratch());
        List<PartAppender> uploads = new ArrayList<>();
        try {
            List<Supplier<Made>> started = new ArrayList<>();
            for (Concat concat : concats) {
                Concat.Parts parts = concat.parts();
                if (parts == null) {
                    Made made = write(concat, machine, kept);
                    started.add(() -> made);
                } else {
                    var upload = new Upload(parts, machine);
                    PartAppender appender = upload.open(stores, window);
                    uploads.add(appender);
                    started.add(upload.start(concat.spans(), kept, appender));
                }
            }
            return new Result(started.stream().map(Supplier::get).toList(), null);
        } catch (JobFailure failure) {
            return Result.failed(failure.problem());
        } finally {
            uploads.forEach(IOUtils::closeQuietly);
        }
    }

    private static Made write(Concat concat, RemoteMachine machine, KeptSegments kept) {
        SegmentFolder folder = SegmentFolder.open(concat.placement(), Optional.of(machine));
        try {
            String name = folder.newFile();
            try (var file = new FileAppender(folder.path().resolve(name), true)) {
                SpanCopier.Copied copied = SpanCopier.copy(concat.spans(), kept, file);
                file.flush(() -> {});
                return new Made(copied, name, List.of());
            }
        } catch (IOException e) {
            throw folder.failure(e);
        }
    }

    private record Upload(Concat.Parts parts, RemoteMachine machine) {
        PartAppender open(Stores stores, PartAppender.Window window) {
            StoreClient client = explained(() -> stores.clientOf((Location.Remote) Location.parse(parts.location())));
            return new PartAppender(client, parts::upload, parts.sizes(), parts.first(), window, this::failure);
        }

        /** The result waits for the store. */
        Supplier<Made> start(List<FileSpan> spans, KeptSegments kept, PartAppender appender) {
            SpanCopier.Copied copied = explained(() -> {
                SpanCopier.Copied all = SpanCopier.copy(spans, kept, appender);
                appender.end();
                return all;
            });
            return () -> new Made(copied, "", explained(appender::finish));
        }

        private <T> T explained(IOSupplier<T> work) {
            try {
                return work.get();
            } catch (IOException e) {
                throw failure(e);
            }
        }

        private JobFailure failure(IOException cause) {
            return StoreFailure.explain(
                    "write " + parts.location() + machine.from(), cause, "Check that the disk of --spill has room.");
        }
    }
}
