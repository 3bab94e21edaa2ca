package dev.tarn.functions.sql;

import java.util.List;

final class TextFunctions {
    static final List<Class<?>> CLASSES = List.of();

    private TextFunctions() {}
}
