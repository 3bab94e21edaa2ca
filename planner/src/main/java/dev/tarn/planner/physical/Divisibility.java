package dev.tarn.planner.physical;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Plan;

/**
 * How much further the planner could cut one vertex's input, if the job had more AUs.
 *
 * @param parts into how many vertices at most
 * @param compressed whether it is one compressed stream, which only a survey can cut
 */
public record Divisibility(int parts, boolean compressed) {
    public static Divisibility of(StageVertices vertices, int position) {
        VertexInput vertexInput = vertices.parts().get(position).vertexInput();
        if (vertexInput instanceof VertexInput.BucketRange range) {
            long partitions =
                    vertices.parts().get(position).bytes() / vertices.tuning().partitionBytes();
            // A stage with one vertex for a large input was told to have only one.
            return upTo(vertices.count() == 1 ? 1 : Math.min(range.to() - range.from(), partitions), false);
        }
        if (vertexInput instanceof VertexInput.RowRange) {
            long parts = vertices.parts().get(position).bytes() / VertexInputs.SMALLEST_SPLIT;
            return upTo(Math.min(Integer.MAX_VALUE, parts), false);
        }
        if (vertexInput instanceof VertexInput.Files small) {
            long content = small.files().stream().mapToLong(VertexInputs::work).sum();
            return upTo(Math.min(small.files().size(), content / VertexInputs.SMALLEST_SPLIT), false);
        }
        if (!(vertexInput instanceof VertexInput.Split split
                        && vertices.branchAt(position).source().plan() instanceof Plan.Extract extract)
                || vertices.stage().isSample()) {
            return upTo(1, false);
        }
        InputFile file = split.file();
        boolean splits = file.sequential()
                ? CompressedSplits.canCut(file, extract.format())
                : VertexInputs.splits(extract.format());
        double share = (double) split.storedBytes() / Math.max(1, file.size());
        long bySize = splits ? (long) (share * file.likelyContentBytes()) / VertexInputs.SMALLEST_SPLIT : 1;
        // A file of frames can be cut only between them.
        long parts = file.frames() > 1 ? Math.min(bySize, Math.round(share * file.frames())) : bySize;
        return upTo(parts, file.compressed() && split.compressedRange() == null);
    }

    private static Divisibility upTo(long parts, boolean compressed) {
        return new Divisibility(Math.toIntExact(Math.max(1, parts)), compressed);
    }

    /** How many vertices the planner would make of this one, which has a share of its stage's work between 0 and 1. */
    public int verticesOn(int au, double shareOfStage, boolean hasSpareSlots) {
        if (compressed && shareOfStage * au < CompressedSplits.fewestSlots(hasSpareSlots)) {
            return 1;
        }
        return (int) Math.max(1, Math.min(parts, Math.round(shareOfStage * au * VertexInputs.VERTICES_PER_SLOT)));
    }
}
