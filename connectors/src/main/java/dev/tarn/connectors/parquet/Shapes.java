package dev.tarn.connectors.parquet;

import dev.tarn.connectors.lake.ColumnMapping;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Makes a {@link Shape} of the flat list of elements in a footer. It knows the older spellings of lists and maps too. */
final class Shapes {
    private static final int DEEPEST = 100;

    private final Iterator<SchemaElement> elements;
    private final Footer.Rebases rebases;
    private int leaves;

    private record Node(SchemaElement element, List<Node> children) {
        boolean repeats() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }
    }

    /** Where a node stands, with its own repetition counted. */
    private record Levels(List<String> path, int definition, int repetition) {
        Levels enter(Node node) {
            return new Levels(
                    Stream.concat(path.stream(), Stream.of(node.element().getName()))
                            .toList(),
                    definition + (node.element().getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1),
                    repetition + (node.repeats() ? 1 : 0));
        }

        Shape repeated(List<Shape> parts) {
            return new Shape.Repeated(definition, repetition, parts);
        }
    }

    private Shapes(List<SchemaElement> schema, Footer.Rebases rebases) {
        this.rebases = rebases;
        elements = schema.iterator();
    }

    /** Throws {@link Damage} if the elements are not a schema. */
    static Shape.Struct of(List<SchemaElement> schema, Footer.Rebases rebases) {
        var shapes = new Shapes(schema, rebases);
        return shapes.struct(shapes.nextNode(0), new Levels(List.of(), 0, 0));
    }

    private Node nextNode(int depth) {
        if (!elements.hasNext() || depth > DEEPEST) {
            throw new Damage("its schema is cut short, or is more than " + DEEPEST + " levels deep");
        }
        SchemaElement element = elements.next();
        List<Node> children = new ArrayList<>();
        while (children.size() < element.getNum_children()) {
            children.add(nextNode(depth + 1));
        }
        return new Node(element, children);
    }

    private Shape.Struct struct(Node node, Levels levels) {
        return new Shape.Struct(
                node.children().stream().map(child -> child.element().getName()).toList(),
                node.children().stream()
                        .map(child -> child.element().isSetField_id()
                                ? child.element().getField_id()
                                : ColumnMapping.NO_ID)
                        .toList(),
                fields(node, levels),
                levels.definition());
    }

    private List<Shape> fields(Node node, Levels levels) {
        return node.children().stream()
                .map(child -> {
                    Levels inside = levels.enter(child);
                    return child.repeats() ? inside.repeated(List.of(content(child, inside))) : content(child, inside);
                })
                .toList();
    }

    /** The node as one value, whether or not it repeats. */
    private Shape content(Node node, Levels levels) {
        SchemaElement element = node.element();
        if (node.children().isEmpty() && element.isSetType()) {
            return new Shape.Leaf(
                    leaves++, levels.path(), StoredType.of(element, rebases), levels.definition(), levels.repetition());
        }
        if (node.children().size() != 1 || !node.children().get(0).repeats()) {
            return struct(node, levels);
        }
        Node repeated = node.children().get(0);
        Levels inside = levels.enter(repeated);
        ConvertedType old = element.getConverted_type();
        if (old == ConvertedType.LIST
                || (element.isSetLogicalType() && element.getLogicalType().isSetLIST())) {
            return inside.repeated(
                    isElement(repeated, node) ? List.of(content(repeated, inside)) : fields(repeated, inside));
        }
        boolean isMap = old == ConvertedType.MAP
                || old == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
        return isMap && repeated.children().size() == 2
                ? inside.repeated(fields(repeated, inside))
                : struct(node, levels);
    }

    /** The specification's rules for lists that lack the middle level. */
    private static boolean isElement(Node repeated, Node list) {
        String name = repeated.element().getName();
        return repeated.children().size() != 1
                || repeated.children().get(0).repeats()
                || name.equals("array")
                || name.equals(list.element().getName() + "_tuple");
    }
}
