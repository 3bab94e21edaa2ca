package dev.tarn.functions.sql;

import dev.tarn.core.function.FunctionProvider;
import java.util.List;
import java.util.stream.Stream;

/** The classes that hold SQL's functions. */
public final class SqlFunctions implements FunctionProvider {
    @Override
    public List<Class<?>> sqlClasses() {
        return Stream.of(
                        List.<Class<?>>of(SubqueryChecks.class, TableFunctions.class),
                        ScalarFunctions.CLASSES,
                        TextFunctions.CLASSES,
                        AggregateFunctions.CLASSES)
                .flatMap(List::stream)
                .toList();
    }
}
