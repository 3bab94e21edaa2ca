package dev.tarn.core.format;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.result.ScanWarnings;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The reading of one split: what to read, the batch to fill, and where its rows and its reports go. */
public final class Scan {
    private final Plan.Extract plan;
    private final VertexInput.Split split;
    private final FileSource source;
    private final ScanReporter reporter;
    private final Consumer<Batch> output;
    private final Batch batch;
    private final List<Target> targets = new ArrayList<>();

    /** A declared field and the column for its values. If it is not {@code used}, they are only checked. */
    public record Target(int index, Field field, Column column, boolean used) {}

    public Scan(
            Plan.Extract plan,
            VertexInput.Split split,
            FileSource source,
            ScanReporter reporter,
            Consumer<Batch> output) {
        this.plan = plan;
        this.split = split;
        this.source = source;
        this.reporter = reporter;
        this.output = output;
        source.expect(split);
        reporter.enter(split.file().name());
        reporter.startAt(split.start());
        batch = workspace().newBatch(plan.schema());
        int[] positions = new int[plan.fields().size() + plan.virtual().size()];
        Arrays.fill(positions, -1);
        for (int position = 0; position < plan.used().size(); position++) {
            positions[plan.used().get(position)] = position;
        }
        for (int index = 0; index < positions.length; index++) {
            addColumn(index, positions[index]);
        }
    }

    private void addColumn(int index, int position) {
        int virtual = index - plan.fields().size();
        if (virtual >= 0) {
            // They are the same in every row, so they are filled once and never cleared.
            for (int row = 0; position >= 0 && row < workspace().batchRows(); row++) {
                Constants.write(split.file().values().get(virtual), batch.column(position), row);
            }
            return;
        }
        Field field = plan.fields().get(index);
        if (position >= 0) {
            targets.add(new Target(index, field, batch.column(position), true));
        } else if (plan.options().survivesBadRows()) {
            targets.add(new Target(index, field, workspace().newColumn(field.type()), false));
        }
    }

    public Plan.Extract plan() {
        return plan;
    }

    public VertexInput.Split split() {
        return split;
    }

    public FileSource source() {
        return source;
    }

    public Workspace workspace() {
        return source.workspace();
    }

    public ScanReporter reporter() {
        return reporter;
    }

    /** The fields that must be converted, in the order in which they are declared. */
    public List<Target> targets() {
        return targets;
    }

    /**
     * Says whether this file has a declared field. If not, and the script allows that, it is no longer among the targets.
     *
     * @return false if the file must have it
     */
    public boolean allows(Field field, boolean isInFile) {
        if (!plan.options().mayLack(field)) {
            return isInFile;
        }
        noteWhetherFound(field, isInFile);
        if (!isInFile) {
            fill(
                    field,
                    split.file().inTable().defaults().getOrDefault(field.name(), Expr.Constant.nullOf(field.type())));
        }
        return true;
    }

    /** Takes a field that this file lacks from the targets. As with a virtual column, its rows are filled once. */
    public void fill(Field field, Expr.Constant value) {
        targets.stream()
                .filter(target -> target.field().equals(field))
                .forEach(target -> IntStream.range(0, workspace().batchRows())
                        .forEach(row -> Constants.write(value, target.column(), row)));
        targets.removeIf(target -> target.field().equals(field));
    }

    /** A column that files may lack must still be in one of them. */
    public void noteWhetherFound(Field field, boolean isInFile) {
        if (plan.options().missingColumns() == ReadOptions.MissingColumns.NULL_IN_SOME) {
            reporter.add(ScanWarnings.ofColumns(Map.of(field.name(), isInFile)));
        }
    }

    /** Takes what the dates of one of the targets have shown. Their order matters only if the script uses them. */
    public void addDateOrder(int target, DateOrder order) {
        if (targets.get(target).used() && plan.options().culture().isEmpty()) {
            reporter.add(ScanWarnings.ofDates(targets.get(target).field().name(), order));
        }
    }

    /** Whether reading on is of any use. Throws {@link CancellationException} if the attempt was cancelled. */
    public boolean wantsMore() {
        workspace().checkCancelled();
        return !reporter.isFull();
    }

    /** How much the values of varying width take in the first rows of the targets. */
    public long varyingBytes(int rows) {
        return batch.varyingBytes(rows);
    }

    /** The same as {@link #emit}, for rows of which some are bad. */
    public void emitWithout(BitSet bad, int rows, IntToLongFunction lineOf) {
        int[] good = bad.isEmpty()
                ? new int[0]
                : IntStream.range(0, rows).filter(row -> !bad.get(row)).toArray();
        if (good.length > 0 && !reporter.hasBadRows()) {
            try (Workspace scope = workspace().nested()) {
                handOn(
                        scope.newBatch(plan.schema()).select(batch, good, good.length),
                        row -> lineOf.applyAsLong(good[row]));
            }
        }
        emit(bad.isEmpty() ? rows : 0, lineOf);
    }

    /** Hands on the first rows of the targets, unless a bad row has failed the job, and clears them for more. */
    public void emit(int rows, IntToLongFunction lineOf) {
        reporter.flushRejects();
        if (rows > 0 && !reporter.hasBadRows()) {
            handOn(batch.seal(rows), lineOf);
        }
        targets.forEach(target -> target.column().clear());
    }

    private void handOn(Batch rows, IntToLongFunction lineOf) {
        try {
            output.accept(rows);
        } catch (JobFailure failure) {
            if (failure.row() != JobFailure.NO_ROW) {
                reporter.failAt(lineOf.applyAsLong(failure.row()));
            }
            throw failure;
        }
    }
}
