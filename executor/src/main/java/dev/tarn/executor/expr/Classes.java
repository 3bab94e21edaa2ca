package dev.tarn.executor.expr;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.SimpleCompiler;

/** Makes instances of generated classes. Equal source is compiled once in a process. */
final class Classes {
    private static final int MOST_CACHED = 1024;
    private static final Map<String, Class<?>> CACHE = new ConcurrentHashMap<>();

    private Classes() {}

    static <T> T instantiate(Class<T> contract, String text, Object[] objects) {
        if (CACHE.size() >= MOST_CACHED) {
            CACHE.clear();
        }
        try {
            return contract.cast(CACHE.computeIfAbsent(text, Classes::compile)
                    .getConstructor(Object[].class)
                    .newInstance((Object) objects));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot instantiate:\n" + text, e);
        }
    }

    private static Class<?> compile(String text) {
        var compiler = new SimpleCompiler();
        compiler.setParentClassLoader(Classes.class.getClassLoader());
        try {
            compiler.cook(text);
            return compiler.getClassLoader().loadClass(JavaSource.CLASS_NAME);
        } catch (CompileException | InternalCompilerException | ClassNotFoundException e) {
            throw new IllegalStateException("cannot compile:\n" + text, e);
        }
    }
}
