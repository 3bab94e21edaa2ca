package dev.tarn.connectors.parquet;

import dev.tarn.connectors.lake.DeletedRows;
import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.FieldPath;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.LateReadFailure;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the row groups that start in a split, and of them only the columns that the script uses. */
final class ParquetScan {
    /** A vertex's part of the pool is this many times what one of its operators may hold. */
    private static final int OPERATORS_IN_VERTEX = 4;

    private final Scan scan;
    private final Format.Named format;
    private final FileSource.Seekable file;
    private final Footer footer;
    private final List<Shape> shapes = new ArrayList<>();
    private final List<Converter> converters;
    private final BitSet spoiled = new BitSet();
    private final GroupMemory memory;
    private final @Nullable DeletedRows deleted;
    private long rowsPassed;

    /** In the file, and not in the split. */
    private long firstRowOfGroup;

    interface Decoding<T> {
        T get() throws IOException;
    }

    ParquetScan(Scan scan, Format.Named format) throws IOException {
        this.scan = scan;
        this.format = format;
        memory = new GroupMemory(scan.workspace().newReservation());
        file = scan.source().seekable();
        footer = Footer.of(scan.split().file(), file);
        Shape.Struct root = decoding(() -> MappedShapes.rootOf(footer, format));
        deleted = scan.split().file().inTable().deletes().isEmpty() ? null : new DeletedRows(scan.source());
        for (Field field : scan.plan().topFields()) {
            Optional<Shape> found = root.of(field, format);
            if (!scan.allows(field, found.isPresent())) {
                throw FieldPath.missing(field, format.isForSql() ? root.sqlFields() : root.columns("", 0));
            }
            // One that the file lacks is no target, and the root has no statistics to filter by.
            Shape shape = found.orElse(root);
            if (found.isPresent() && !shape.nestsAs(field.type())) {
                throw nestsOtherwise(field, shape);
            }
            shapes.add(shape);
        }
        scan.plan().subfields().forEach(subfield -> addShapeOf(subfield, root));
        converters = scan.targets().stream()
                .map(target -> new Converter(target.column(), format, scan.workspace()))
                .toList();
    }

    /** It is null in a file that lacks it, or lacks its struct. */
    private void addShapeOf(Plan.Extract.Subfield subfield, Shape.Struct root) {
        Optional<Shape> found = shapes.get(subfield.struct()) instanceof Shape.Struct struct && !struct.equals(root)
                ? struct.field(subfield.name())
                : Optional.empty();
        if (found.isEmpty()) {
            Field field = scan.plan().fields().get(shapes.size());
            scan.fill(field, Expr.Constant.nullOf(field.type()));
        }
        shapes.add(found.orElse(root));
    }

    private UnreadableFile nestsOtherwise(Field field, Shape shape) {
        String stored = format.isForSql()
                ? SqlTypes.nameOf(shape.sqlType(0).orElse(Type.UNKNOWN))
                : shape.columns("", 0).get(0).type().toString();
        return new UnreadableFile(
                "its column '" + field.name() + "' is a " + stored + ", not a "
                        + (format.isForSql() ? SqlTypes.nameOf(field.type()) : field.type()),
                "Declare it as " + stored + ".");
    }

    /** Decoders throw {@link Damage} unchecked, since they are called through the converters. */
    static <T> T decoding(Decoding<T> work) throws IOException {
        try {
            return work.get();
        } catch (Damage e) {
            throw UnreadableFile.damaged(e.getMessage());
        } catch (LateReadFailure e) {
            throw e.unwrap();
        }
    }

    void read() throws IOException {
        var filter = new GroupFilter(scan, shapes, format);
        try (Workspace scope = scan.workspace().nested()) {
            FileSource.Seekable open = file.keptOpen(scope);
            for (Group group : footer.groups()) {
                if (isInSplit(group) && scan.wantsMore() && !scan.reporter().hasBadRows()) {
                    long first = rowsPassed;
                    long bytesRead = decoding(() -> group.rows() > 0 && filter.mayMatch(group) ? read(open, group) : 0);
                    if (!scan.split().file().sequential()) {
                        scan.reporter().skip(Math.max(0, group.storedBytes() - bytesRead));
                    }
                    rowsPassed = first + group.rows();
                }
                firstRowOfGroup += group.rows();
            }
        }
        memory.end();
        scan.reporter().endAt(scan.split().end(), rowsPassed);
        for (int target = 0; target < converters.size(); target++) {
            scan.addDateOrder(target, converters.get(target).dateOrder());
        }
    }

    private boolean isInSplit(Group group) {
        return scan.split().start() <= group.start()
                && group.start() < scan.split().end();
    }

    /** Returns how many stored bytes it read. */
    private long read(FileSource.Seekable content, Group group) throws IOException {
        try (Workspace scope = scan.workspace().nested()) {
            boolean postpones = mayPostpone(group);
            var source = new RowGroupSource(content, group, format, scope, memory, postpones);
            List<Band> bands = new ArrayList<>();
            long storedBytes = 0;
            var open = new OpenBand(0, source);
            for (int target = 0; target < converters.size(); target++) {
                if (target > 0
                        && memory.held() > OPERATORS_IN_VERTEX * scope.tuning().operatorBytes()) {
                    bands.add(new SpooledBand(open, group.rows(), scope));
                    storedBytes += open.bytesRead();
                    open = new OpenBand(target, source);
                }
                open.add(shapes.get(scan.targets().get(target).index()), converters.get(target));
            }
            bands.add(open);
            long left = group.rows();
            while (left > 0 && scan.wantsMore()) {
                int rows = Band.readBatch(
                        bands,
                        (int) Math.min(left, scope.batchRows()),
                        postpones && !scan.reporter().hasBadRows(),
                        this::spoil);
                if (deleted != null) {
                    deleted.mark(firstRowOfGroup + group.rows() - left, rows, spoiled);
                }
                scan.emitWithout(spoiled, rows, row -> rowsPassed + row);
                spoiled.clear();
                rowsPassed += rows;
                left -= rows;
            }
            return storedBytes + open.bytesRead();
        }
    }

    /**
     * Not if bad rows are to be set aside, nor from a download that would be left open. Nor if the pages may not fit in memory
     * together, which only reading them tells.
     */
    private boolean mayPostpone(Group group) {
        long pageBytes = 0;
        for (Scan.Target target : scan.targets()) {
            pageBytes += shapes.get(target.index()) instanceof Shape.Leaf leaf ? group.chunkOf(leaf).contentBytes : 0;
        }
        return !scan.plan().options().survivesBadRows()
                && !scan.split().file().isRemote()
                && pageBytes <= 2 * scan.workspace().tuning().operatorBytes();
    }

    private void spoil(int target, int row, Mismatch mismatch) {
        if (!spoiled.get(row)) {
            spoiled.set(
                    row,
                    mismatch.spoilsRow(scan, scan.targets().get(target).field(), rowsPassed + row, mismatch::value));
        }
    }
}
