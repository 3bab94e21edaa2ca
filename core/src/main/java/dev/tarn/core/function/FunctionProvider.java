package dev.tarn.core.function;

import dev.tarn.core.runtime.Member;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** What a library of functions gives to the {@link Library} or the {@link SqlLibrary}. It is found on the class path, as a service. */
public interface FunctionProvider {
    static List<FunctionProvider> installed() {
        return ServiceLoader.load(FunctionProvider.class, FunctionProvider.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** Those whose methods are marked as a {@link Member}. */
    default List<Class<?>> memberClasses() {
        return List.of();
    }

    /** Those whose methods are marked as a {@link SqlFunction}. */
    default List<Class<?>> sqlClasses() {
        return List.of();
    }

    /** {@code default(T)}, if the type is a struct that this library defines. */
    default Optional<Object> defaultOf(Type struct) {
        return Optional.empty();
    }
}
