package dev.tarn.planner.job;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.files.OutputPattern;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.calcite.rel.RelNode;

/**
 * What a script writes, unless it has errors.
 *
 * @param jars the code of the assemblies that it creates
 * @param evaluation the job's, with all the user code that the script brings
 */
public record BoundScript(
        List<Output> outputs,
        List<Rejects> rejects,
        List<Jar> jars,
        EvaluationContext evaluation,
        List<ScriptError> errors,
        List<ScriptError> warnings) {
    public BoundScript withOutputs(List<Output> others) {
        return new BoundScript(others, rejects, jars, evaluation, errors, warnings);
    }

    /** The plan gives the named columns, then any others that {@code order} sorts by. */
    public record Output(
            RelNode plan, List<String> columns, List<Plan.SortKey> order, Target target, Sink sink, Site site) {
        public static Output forCaller(RelNode plan, List<Field> columns) {
            return new Output(
                    plan,
                    columns.stream().map(Field::name).toList(),
                    List.of(),
                    new Caller(columns, ZoneOffset.UTC),
                    new Sink.Keep(List.of(), 0, true),
                    Site.NONE);
        }

        /** One that is run only for the failures that it may meet. */
        public static Output unread(RelNode plan, Site site) {
            return new Output(
                    plan,
                    Collections.nCopies(Algebra.width(plan), "checked"),
                    List.of(),
                    new Unread(),
                    Sink.Keep.PLAIN,
                    site);
        }

        public OptionalInt selection() {
            return target instanceof Selection files ? OptionalInt.of(files.number()) : OptionalInt.empty();
        }

        public Output to(Target otherTarget, Sink otherSink) {
            return new Output(plan, columns, order, otherTarget, otherSink, site);
        }

        /** What it writes and where, for a plan. */
        public String describe() {
            if (target instanceof Selection selection) {
                return "which files of " + selection.table() + " to " + (selection.removes() ? "replace" : "read");
            }
            return target instanceof Ignored ignored
                    ? "the number of rows with no partition in " + ignored.table()
                    : String.join(", ", columns) + " to "
                            + (sink instanceof Sink.Output output
                                    ? output.file().name()
                                    : target instanceof Unread ? "nowhere" : "the caller");
        }
    }

    public sealed interface Target {}

    /** A file, or the folder under which a partitioned output's paths start. */
    public record Files(Location location, Optional<OutputPattern> pattern) implements Target {}

    /**
     * New files in a table's folder for each owner that gets rows: the table itself, or its partitions.
     *
     * @param keys if there are any, the only owner is the table, and their values name the partitions, which are made as needed
     * @param guarded whether the job must fail if another changes the rows of one of those partitions meanwhile
     */
    public record TableFiles(
            Path folder, String stem, List<CatalogKey> owners, int generation, List<Field> keys, boolean guarded)
            implements Target {
        public Path fileOf(int number) {
            return folder.resolve(stem + "-" + number + ".parquet");
        }
    }

    /**
     * Each row is the place of a file in the list. See {@link FileSelection}.
     *
     * @param removes whether the table loses those files
     */
    public record Selection(int number, CatalogKey table, List<Path> files, boolean removes) implements Target {
        /** A line for each number, since text is what every host can bring to the job's own process. */
        public Output of(RelNode numbers, Site site) {
            var column = new Field("file", RelTypes.schemaOf(numbers).get(0));
            var lines = new Sink.File("the numbers of files", TextFormat.BARE, List.of(column), false, Map.of());
            return new Output(Algebra.pick(numbers, List.of(0)), List.of(column.name()), List.of(), this, lines, site);
        }
    }

    /** A table of one of the settings' databases, by the steps of its name there. */
    public record SourceTable(String source, List<String> steps) implements Target {
        @Override
        public String toString() {
            return source + "." + String.join(".", steps);
        }
    }

    /** The rows are printed once the job has committed. */
    public record StandardOutput() implements Target {}

    /** The program that runs the job. The zone is the one in which it should show times. */
    public record Caller(List<Field> columns, ZoneId zone) implements Target {}

    /** The rows of a query that runs only to be measured or checked. */
    public record Unread() implements Target {}

    /** Rows that fit no partition of a table, and are only counted. */
    public record Ignored(CatalogKey table) implements Target {}

    /** Takes an extract's bad rows. More than {@code most} of them fail the job. */
    public record Rejects(Location location, long most) {}

    public record Jar(CatalogKey assembly, Bytes content) {}
}
