package dev.tarn.planner.algebra;

import com.google.common.base.Suppliers;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.FileListing;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;

/** The rows of some files. */
public final class ScanRel extends LeafRel {
    private final Plan.Extract plan;
    private final Supplier<List<InputFile>> files;
    private final Optional<FileListing> listing;

    private final FileIndex index;

    public ScanRel(RelOptCluster cluster, Plan.Extract plan, List<InputFile> files, Site site) {
        this(cluster, plan, files, FileIndex.NONE, site);
    }

    public ScanRel(RelOptCluster cluster, Plan.Extract plan, List<InputFile> files, FileIndex index, Site site) {
        this(cluster, plan, Suppliers.ofInstance(List.copyOf(files)), Optional.empty(), index, site);
    }

    /** All its files are listed only if no filter has narrowed it by the time that they are needed. */
    public ScanRel(RelOptCluster cluster, Plan.Extract plan, FileListing listing, Site site) {
        this(
                cluster,
                plan,
                Suppliers.memoize(
                        () -> JobFailure.blaming(site, () -> listing.matching(plan.bounds(), values -> true))),
                Optional.of(listing),
                FileIndex.NONE,
                site);
    }

    private ScanRel(
            RelOptCluster cluster,
            Plan.Extract plan,
            Supplier<List<InputFile>> files,
            Optional<FileListing> listing,
            FileIndex index,
            Site site) {
        super(cluster, plan.schema(), site);
        this.plan = plan;
        this.files = files;
        this.listing = listing;
        this.index = index;
    }

    public ScanRel with(Plan.Extract otherPlan, List<InputFile> someFiles) {
        return new ScanRel(getCluster(), otherPlan, someFiles, index, site());
    }

    /** The scan with a plan that has bounds, of the files that may be within those and whose virtual columns pass the test. */
    public ScanRel narrowed(Plan.Extract bounded, Predicate<List<Expr.Constant>> values) {
        if (listing.isPresent()) {
            return with(bounded, JobFailure.blaming(site(), () -> listing.get().matching(bounded.bounds(), values)));
        }
        List<InputFile> fewer = files().stream()
                .filter(file -> values.test(file.values()) && index.mayMatch(file, bounded.bounds()))
                .toList();
        return with(fewer.size() < files().size() ? bounded.forFewerFiles() : bounded, fewer);
    }

    public FileIndex index() {
        return index;
    }

    public Plan.Extract plan() {
        return plan;
    }

    public List<InputFile> files() {
        return files.get();
    }

    @Override
    public ScanRel keeping(List<Integer> columns) {
        return new ScanRel(getCluster(), plan.keeping(columns), files, listing, index, site());
    }
}
