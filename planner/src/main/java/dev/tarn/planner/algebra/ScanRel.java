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

    public ScanRel(RelOptCluster cluster, Plan.Extract plan, List<InputFile> files, Site site) {
        this(cluster, plan, Suppliers.ofInstance(List.copyOf(files)), Optional.empty(), site);
    }

    /** All its files are listed only if no filter has narrowed it by the time that they are needed. */
    public ScanRel(RelOptCluster cluster, Plan.Extract plan, FileListing listing, Site site) {
        this(
                cluster,
                plan,
                Suppliers.memoize(
                        () -> JobFailure.blaming(site, () -> listing.matching(plan.bounds(), values -> true))),
                Optional.of(listing),
                site);
    }

    private ScanRel(
            RelOptCluster cluster,
            Plan.Extract plan,
            Supplier<List<InputFile>> files,
            Optional<FileListing> listing,
            Site site) {
        super(cluster, plan.schema(), site);
        this.plan = plan;
        this.files = files;
        this.listing = listing;
    }

    /** The scan with a plan that has bounds, of the files whose virtual columns pass the test. */
    public ScanRel narrowed(Plan.Extract bounded, Predicate<List<Expr.Constant>> values) {
        if (listing.isPresent()) {
            return new ScanRel(
                    getCluster(),
                    bounded,
                    JobFailure.blaming(site(), () -> listing.get().matching(bounded.bounds(), values)),
                    site());
        }
        List<InputFile> fewer =
                files().stream().filter(file -> values.test(file.values())).toList();
        return new ScanRel(
                getCluster(), fewer.size() < files().size() ? bounded.forFewerFiles() : bounded, fewer, site());
    }

    public Plan.Extract plan() {
        return plan;
    }

    public List<InputFile> files() {
        return files.get();
    }

    @Override
    public ScanRel keeping(List<Integer> columns) {
        return new ScanRel(getCluster(), plan.keeping(columns), files, listing, site());
    }
}
