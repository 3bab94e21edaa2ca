package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Plan;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** The rows of some files. */
public final class ScanRel extends LeafRel {
    private final Plan.Extract plan;
    private final List<InputFile> files;

    private final FileIndex index;

    public ScanRel(RelOptCluster cluster, Plan.Extract plan, List<InputFile> files, Site site) {
        this(cluster, plan, files, FileIndex.NONE, site);
    }

    public ScanRel(RelOptCluster cluster, Plan.Extract plan, List<InputFile> files, FileIndex index, Site site) {
        super(cluster, plan.schema(), site);
        this.plan = plan;
        this.files = List.copyOf(files);
        this.index = index;
    }

    public ScanRel with(Plan.Extract otherPlan, List<InputFile> someFiles) {
        return new ScanRel(getCluster(), otherPlan, someFiles, index, site());
    }

    public FileIndex index() {
        return index;
    }

    public Plan.Extract plan() {
        return plan;
    }

    public List<InputFile> files() {
        return files;
    }

    @Override
    public ScanRel keeping(List<Integer> columns) {
        return with(plan.keeping(columns), files);
    }
}
