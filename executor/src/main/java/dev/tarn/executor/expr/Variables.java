package dev.tarn.executor.expr;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.Library;
import dev.tarn.core.runtime.Cell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The variables in scope. As in C#, each run of a declaration makes a new one: a {@link Cell} in the frame of the
 * generated method. A lambda or a part is handed the cells that it names, and so shares them with their declarer.
 */
final class Variables {
    private final JavaSource source;
    private Map<String, Storage> scope = new HashMap<>();

    private sealed interface Storage {}

    /** The name of a Java variable. */
    private record InCell(String cell) implements Storage {}

    /** For what is never assigned, and is read only in the method that declares it. */
    private record Fixed(Value value) implements Storage {}

    Variables(JavaSource source) {
        this.source = source;
    }

    void declare(Expr.Local local, String initialValue) {
        String cell = source.newName();
        source.line("Cell %1$s = new Cell(); %1$s.set(%2$s);", cell, initialValue);
        if (local.type().kind().width() == 0) {
            source.held(Value.boxed(cell));
        }
        scope.put(local.name(), new InCell(cell));
    }

    void declareFixed(Expr.Local local, Value value) {
        scope.put(local.name(), new Fixed(value));
    }

    boolean isInScope(Expr expression) {
        return expression instanceof Expr.Local local && scope.containsKey(local.name());
    }

    Value read(Expr.Local local) {
        if (scope.get(local.name()) instanceof Fixed fixed) {
            return fixed.value();
        }
        // A generic member that has no value for an out argument leaves null.
        Object fallback = local.type().nullable() ? null : Library.defaultOf(local.type());
        String read = cellOf(local.name()) + ".get()";
        return Value.boxed(source.local(
                JavaType.OBJECT,
                fallback == null ? read : read + " == null ? " + source.field(fallback, Object.class) + " : " + read));
    }

    String cellOf(String name) {
        return ((InCell) requireNonNull(scope.get(name))).cell();
    }

    /** What the work declares ends with it. */
    <T> T inScope(Supplier<T> work) {
        Map<String, Storage> outer = scope;
        scope = new HashMap<>(outer);
        T result = work.get();
        scope = outer;
        return result;
    }

    /** The names of the variables around a lambda or a part that it needs. */
    List<String> capturedBy(Expr expression) {
        Set<String> names = new TreeSet<>();
        if (!scope.isEmpty()) {
            collect(expression, names);
        }
        return List.copyOf(names);
    }

    private void collect(Expr expression, Set<String> names) {
        if (expression instanceof Expr.Apply apply) {
            for (Expr operand : apply.operands()) {
                collect(operand, names);
            }
        } else if (expression instanceof Expr.Local local && scope.containsKey(local.name())) {
            names.add(local.name());
        }
    }

    /** Code for the array that {@link #receive} takes apart. */
    String send(List<String> captured) {
        return captured.isEmpty()
                ? "(Cell[]) null"
                : captured.stream().map(this::cellOf).collect(Collectors.joining(", ", "new Cell[] {", "}"));
    }

    /** Starts a method that has the parameter {@code captured}. */
    void receive(List<String> captured) {
        scope.clear();
        for (int index = 0; index < captured.size(); index++) {
            String cell = source.newName();
            source.line("Cell %s = captured[%d];", cell, index);
            scope.put(captured.get(index), new InCell(cell));
        }
    }
}
