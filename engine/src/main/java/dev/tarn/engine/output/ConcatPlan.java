package dev.tarn.engine.output;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.segment.Concat;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Placement;
import dev.tarn.engine.segment.RejectsDigest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shares the joining of some files among vertices. A file on disk takes one, and an upload as many as it has work for. */
final class ConcatPlan {
    /** A vertex waits for a request or a flush for each, however small they are. */
    private static final int MOST_FILES_PER_VERTEX = 64;

    private final Placement placement;
    private final long vertexBytes;
    private final List<Concat> concats = new ArrayList<>();
    private final List<OutputFile> fileOfConcat = new ArrayList<>();

    ConcatPlan(Placement placement, long vertexBytes) {
        this.placement = placement;
        this.vertexBytes = vertexBytes;
    }

    /** An upload must have been begun. */
    void add(OutputFile file, List<FileSpan> spans) {
        if (file.target() instanceof Location.Local) {
            add(file, spans, null);
        } else if (spans.stream().allMatch(FileSpan.Exact.class::isInstance)) {
            try {
                cutAtParts(file, spans);
            } catch (StoreFailure tooLarge) {
                throw OutputFile.failure(file.target(), tooLarge);
            }
        } else {
            add(file, spans, file.shareUpload());
        }
    }

    private void add(OutputFile file, List<FileSpan> spans, Concat.@Nullable Parts parts) {
        concats.add(new Concat(placement, spans, parts));
        fileOfConcat.add(file);
    }

    private void cutAtParts(OutputFile file, List<FileSpan> spans) throws StoreFailure {
        Concat.Parts all = file.shareUpload();
        Deque<FileSpan.Exact> rest =
                spans.stream().map(FileSpan.Exact.class::cast).collect(Collectors.toCollection(ArrayDeque::new));
        long left = spans.stream().mapToLong(FileSpan::length).sum();
        int part = 1;
        do {
            int first = part;
            long bytes = 0;
            do {
                bytes = Math.min(left, bytes + all.sizes().bytesOf(part++));
            } while (bytes < Math.min(left, vertexBytes));
            add(file, take(rest, bytes), new Concat.Parts(all.location(), all.upload(), all.sizes(), first));
            left -= bytes;
        } while (left > 0);
    }

    private static List<FileSpan> take(Deque<FileSpan.Exact> spans, long bytes) {
        List<FileSpan> taken = new ArrayList<>();
        for (long left = bytes; left > 0; ) {
            FileSpan.Exact next = spans.removeFirst();
            if (next.length() > left) {
                spans.addFirst(next.slice(left, next.length() - left));
                next = next.slice(0, left);
            }
            taken.add(next);
            left -= next.length();
        }
        return taken;
    }

    List<ConcatVertex> vertices() {
        List<ConcatVertex> vertices = new ArrayList<>();
        int first = 0;
        long bytes = 0;
        for (int end = 1; end <= concats.size(); end++) {
            bytes += concats.get(end - 1).bytes();
            if (bytes >= vertexBytes || end - first == MOST_FILES_PER_VERTEX || end == concats.size()) {
                vertices.add(new ConcatVertex(concats.subList(first, end)));
                first = end;
                bytes = 0;
            }
        }
        return vertices;
    }

    /** Gives each file what the vertices have made of it, and returns the digest of the first. */
    RejectsDigest adopt(List<ConcatVertex.Result> results) {
        List<ConcatVertex.Made> all =
                results.stream().flatMap(result -> result.made().stream()).toList();
        ListMultimap<OutputFile, ConcatVertex.Made> byFile = ArrayListMultimap.create();
        Streams.forEachPair(fileOfConcat.stream(), all.stream(), byFile::put);
        Multimaps.asMap(byFile).forEach((file, made) -> {
            long bytes = made.stream().mapToLong(one -> one.copied().bytes()).sum();
            if (file.target() instanceof Location.Local) {
                var whole = new FileSpan.Stored(placement.folder(), made.get(0).file(), 0, bytes);
                file.adoptFile(placement.checked(whole).path(), bytes);
            } else {
                file.adoptParts(
                        made.stream().flatMap(one -> one.tags().stream()).toList(), bytes);
            }
        });
        return all.get(0).copied().digest();
    }
}
