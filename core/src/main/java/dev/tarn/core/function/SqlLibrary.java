package dev.tarn.core.function;

import dev.tarn.core.expr.Detail;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The registry of SQL's functions. A signature is read only when its name is first used. */
public final class SqlLibrary {
    private record Declaration(String text, Method method) {}

    private static final Map<String, List<Declaration>> DECLARED = new HashMap<>();
    private static final Map<String, List<SqlSignature>> READ = new ConcurrentHashMap<>();

    static {
        for (Class<?> holder : classes()) {
            for (Method method : holder.getDeclaredMethods()) {
                SqlFunction function = method.getAnnotation(SqlFunction.class);
                for (String text : function == null ? new String[0] : function.value()) {
                    for (String name : SqlSignature.namesIn(text)) {
                        DECLARED.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(new Declaration(text, method));
                    }
                }
            }
        }
    }

    private SqlLibrary() {}

    public static List<Class<?>> classes() {
        return FunctionProvider.installed().stream()
                .flatMap(provider -> provider.sqlClasses().stream())
                .toList();
    }

    /** In lower case. */
    public static Set<String> names() {
        return Collections.unmodifiableSet(DECLARED.keySet());
    }

    /** In the order of their texts, since that of a class's methods is not fixed. */
    public static List<SqlSignature> overloadsOf(String name) {
        List<Declaration> declared = DECLARED.get(name);
        return declared == null
                ? List.of()
                : READ.computeIfAbsent(
                        name,
                        unused -> declared.stream()
                                .flatMap(found -> SqlSignature.parseAll(found.text(), found.method()))
                                .sorted(Comparator.comparing(SqlSignature::text))
                                .toList());
    }

    public static SqlSignature find(Detail.Function wanted) {
        return overloadsOf(SqlSignature.namesIn(wanted.signature()).get(0)).stream()
                .filter(signature -> signature.text().equals(wanted.signature()))
                .findFirst()
                .orElseThrow();
    }
}
