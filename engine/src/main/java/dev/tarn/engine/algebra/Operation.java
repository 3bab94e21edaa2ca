package dev.tarn.engine.algebra;

import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.plan.UserOperation;
import dev.tarn.executor.plan.WindowCall;
import java.util.List;
import java.util.stream.Stream;

/** What an {@link OperationRel} does. The lists of column numbers refer to its first input. */
public sealed interface Operation {
    /** The columns that it gives, if its first input has these. */
    default List<Type> schema(List<Type> input) {
        return input;
    }

    record Values(Plan.Values plan) implements Operation {
        @Override
        public List<Type> schema(List<Type> input) {
            return plan.schema();
        }
    }

    /** Some columns of a rowset that is computed once for all its uses. */
    record Shared(int id, List<Type> fullSchema, List<Integer> columns) implements Operation {
        @Override
        public List<Type> schema(List<Type> input) {
            return Plan.select(fullSchema, columns);
        }
    }

    /** All rows of all its inputs, which have the same types. */
    record Union() implements Operation {}

    /** The rows from {@code start} up to {@code end} in that order. */
    record Limit(List<Plan.SortKey> order, long start, long end) implements Operation {}

    record Window(List<Integer> partitionBy, List<Plan.SortKey> order, List<WindowCall> calls) implements Operation {
        @Override
        public List<Type> schema(List<Type> input) {
            return Stream.concat(input.stream(), calls.stream().map(WindowCall::type))
                    .toList();
        }
    }

    /** One that takes groups is given each in the order of {@code presort}. */
    record User(UserOperation operation, List<Plan.SortKey> presort) implements Operation {
        @Override
        public List<Type> schema(List<Type> input) {
            return operation.schemaOver(input);
        }
    }

    /** As {@link Plan.Explode}. */
    record Explode(boolean outer) implements Operation {
        @Override
        public List<Type> schema(List<Type> input) {
            return Plan.Explode.schemaOver(input, outer);
        }
    }
}
