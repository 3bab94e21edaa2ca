package dev.tarn.functions.sql;

import java.util.List;

final class AggregateFunctions {
    static final List<Class<?>> CLASSES = List.of();

    private AggregateFunctions() {}
}
