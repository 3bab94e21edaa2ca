package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.ScanRel;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Has a scan give the fields that are taken from its structs as columns of their own. A struct that nothing needs whole is then never read. */
final class SubfieldPushdown {
    private SubfieldPushdown() {}

    static RelNode apply(RelNode rel) {
        if (rel instanceof Filter) {
            FilterChain chain = FilterChain.at(rel);
            RelNode input = apply(chain.input());
            List<FieldAccess> fields = fieldsIn(chain.conditions(), field -> reachesScan(input, field));
            if (fields.isEmpty()) {
                return input.equals(chain.input()) ? rel : Algebra.filter(input, chain.conditions());
            }
            RelNode wider = widened(input, fields);
            return Algebra.pick(
                    Algebra.filter(wider, over(wider, fields, chain.conditions())), Plan.leading(Algebra.width(rel)));
        }
        RelNode node = Algebra.mapInputs(rel, SubfieldPushdown::apply);
        if (node instanceof Project project) {
            List<FieldAccess> fields = fieldsIn(project.getProjects(), field -> reachesScan(project.getInput(), field));
            if (!fields.isEmpty()) {
                RelNode wider = widened(project.getInput(), fields);
                return Algebra.project(wider, over(wider, fields, project.getProjects()));
            }
        }
        return node instanceof JoinRel join && !fieldsInConditions(join).isEmpty()
                ? widenedJoin(join, List.of())
                : node;
    }

    private static List<FieldAccess> fieldsIn(List<RexNode> values, Predicate<FieldAccess> reachesScan) {
        Set<FieldAccess> found = new LinkedHashSet<>();
        Deque<RexNode> open = new ArrayDeque<>(values);
        while (!open.isEmpty()) {
            RexNode value = open.pop();
            FieldAccess.of(value)
                    .filter(field -> !field.path().isEmpty() && reachesScan.test(field))
                    .ifPresentOrElse(found::add, () -> open.addAll(Rexes.operandsOf(value)));
        }
        return List.copyOf(found);
    }

    private static List<FieldAccess> fieldsInConditions(JoinRel join) {
        return fieldsIn(join.conditions(), field -> reachesScanOfPair(join, field));
    }

    private static boolean reachesScan(RelNode rel, FieldAccess field) {
        if (rel instanceof Project project) {
            return field.below(project)
                    .filter(below -> reachesScan(project.getInput(), below))
                    .isPresent();
        }
        if (rel instanceof Filter filter) {
            return reachesScan(filter.getInput(), field);
        }
        return rel instanceof JoinRel join
                ? reachesScanOfPair(join, field)
                : rel instanceof ScanRel scan && ScanSubfields.canGive(scan, field);
    }

    private static boolean reachesScanOfPair(JoinRel join, FieldAccess field) {
        int leftWidth = Algebra.width(join.getLeft());
        return field.column() < leftWidth
                ? reachesScan(join.getLeft(), field)
                : reachesScan(join.getRight(), field.shifted(-leftWidth));
    }

    /** The values over rows whose last columns are these fields. */
    private static List<RexNode> over(RelNode wider, List<FieldAccess> fields, List<RexNode> values) {
        int first = Algebra.width(wider) - fields.size();
        return replaced(values, fields, index -> first + index, IntUnaryOperator.identity());
    }

    private static List<RexNode> replaced(
            List<RexNode> values,
            List<FieldAccess> fields,
            IntUnaryOperator placeOfField,
            IntUnaryOperator placeOfColumn) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                int index = FieldAccess.of(call).map(fields::indexOf).orElse(-1);
                return index < 0
                        ? super.visitCall(call)
                        : new RexInputRef(placeOfField.applyAsInt(index), call.getType());
            }

            @Override
            public RexNode visitInputRef(RexInputRef input) {
                return Rexes.remap(input, placeOfColumn);
            }
        }.apply(values);
    }

    /** The same rows, with these fields as further columns. */
    private static RelNode widened(RelNode rel, List<FieldAccess> fields) {
        if (fields.isEmpty()) {
            return rel;
        }
        if (rel instanceof Project project) {
            RelNode wider = widened(
                    project.getInput(),
                    fields.stream()
                            .map(field -> field.below(project).orElseThrow())
                            .toList());
            return Algebra.project(
                    wider,
                    Stream.concat(
                                    project.getProjects().stream(),
                                    Algebra.fields(wider).stream().skip(Algebra.width(project.getInput())))
                            .toList());
        }
        if (rel instanceof Filter) {
            FilterChain chain = FilterChain.at(rel);
            return Algebra.filter(widened(chain.input(), fields), chain.conditions());
        }
        return rel instanceof JoinRel join ? widenedJoin(join, fields) : ScanSubfields.widened((ScanRel) rel, fields);
    }

    private static RelNode widenedJoin(JoinRel join, List<FieldAccess> wanted) {
        int leftWidth = Algebra.width(join.getLeft());
        int pairWidth = leftWidth + Algebra.width(join.getRight());
        List<FieldAccess> all = Stream.concat(wanted.stream(), fieldsInConditions(join).stream())
                .distinct()
                .sorted(Comparator.comparingInt(FieldAccess::column))
                .toList();
        int ofLeft =
                (int) all.stream().filter(field -> field.column() < leftWidth).count();
        IntUnaryOperator placeOfField = index -> index + (index < ofLeft ? leftWidth : pairWidth);
        IntUnaryOperator placeOfColumn = column -> column < leftWidth ? column : column + ofLeft;
        RelNode wider = join.with(
                widened(join.getLeft(), all.subList(0, ofLeft)),
                widened(
                        join.getRight(),
                        all.stream()
                                .skip(ofLeft)
                                .map(field -> field.shifted(-leftWidth))
                                .toList()),
                replaced(join.conditions(), all, placeOfField, placeOfColumn));
        return Algebra.pick(
                wider,
                IntStream.concat(
                                IntStream.range(0, Algebra.width(join)).map(placeOfColumn),
                                wanted.stream().mapToInt(all::indexOf).map(placeOfField))
                        .boxed()
                        .toList());
    }
}
