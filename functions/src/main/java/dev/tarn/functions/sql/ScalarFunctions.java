package dev.tarn.functions.sql;

import java.util.List;

final class ScalarFunctions {
    static final List<Class<?>> CLASSES = List.of();

    private ScalarFunctions() {}
}
