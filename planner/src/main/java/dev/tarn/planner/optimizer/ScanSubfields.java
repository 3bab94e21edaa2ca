package dev.tarn.planner.optimizer;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.ScanRel;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Adds {@link Plan.Extract#subfields} to a scan. */
final class ScanSubfields {
    private Plan.Extract plan;

    private ScanSubfields(Plan.Extract plan) {
        this.plan = plan;
    }

    /** Which rows are rejected never depends on the query, and a table's default is of a whole struct. */
    static boolean canGive(ScanRel scan, FieldAccess field) {
        Plan.Extract plan = scan.plan();
        return plan.format() instanceof Format.Named format
                && format.isForSql()
                && Connectors.input(format).readsSubfields()
                && !plan.options().survivesBadRows()
                && scan.files().stream()
                        .allMatch(file -> file.inTable().defaults().isEmpty())
                && plan.used().get(field.column()) < plan.fields().size();
    }

    static RelNode widened(ScanRel scan, List<FieldAccess> fields) {
        var subfields = new ScanSubfields(scan.plan());
        List<Integer> columns = new ArrayList<>(Plan.leading(Algebra.width(scan)));
        for (FieldAccess field : fields) {
            int column = field.column();
            for (int place : field.path()) {
                column = subfields.columnOf(column, place);
            }
            columns.add(column);
        }
        return Algebra.pick(scan.with(subfields.plan, scan.files()), columns);
    }

    private int columnOf(int structColumn, int place) {
        int struct = plan.used().get(structColumn);
        Field whole = plan.fields().get(struct);
        Field field = whole.type().namedFields().get(place);
        var subfield = new Plan.Extract.Subfield(struct, field.name());
        if (!plan.subfields().contains(subfield)) {
            plan = plan.taking(
                    subfield,
                    new Field(
                            unusedName(whole.name() + "." + field.name()),
                            field.type().orNull()));
        }
        return plan.used().indexOf(plan.topFields().size() + plan.subfields().indexOf(subfield));
    }

    /** Readers tell fields apart by name, and a column's may have a dot in it. */
    private String unusedName(String name) {
        return plan.fields().stream().map(Field::name).anyMatch(name::equals) ? unusedName(name + "'") : name;
    }
}
