package dev.tarn.core.function;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.runtime.Member;
import dev.tarn.core.runtime.Values;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The registry of all functions, read from the annotations when a script first uses one. */
public final class Library {
    private static final List<FunctionProvider> PROVIDERS = FunctionProvider.installed();
    private static final Map<String, Signature> BY_TEXT = new TreeMap<>();
    private static final Map<String, List<Signature>> BY_OWNER = new TreeMap<>();

    static {
        for (Class<?> holder : PROVIDERS.stream()
                .flatMap(provider -> provider.memberClasses().stream())
                .toList()) {
            for (Method method : holder.getDeclaredMethods()) {
                Member member = method.getAnnotation(Member.class);
                for (String text : member == null ? new String[0] : member.value()) {
                    if (BY_TEXT.put(text, SignatureParser.parse(text, method)) != null) {
                        throw new IllegalStateException("declared twice: " + text);
                    }
                }
            }
        }
        BY_TEXT.values()
                .forEach(member -> BY_OWNER.computeIfAbsent(member.owner().name(), owner -> new ArrayList<>())
                        .add(member));
    }

    private Library() {}

    public static Signature find(Detail.LibraryMember wanted) {
        return membersOf(wanted.owner().name()).stream()
                .filter(member ->
                        member.name().equals(wanted.name()) && member.identify().equals(wanted))
                .findFirst()
                .orElseThrow();
    }

    /** {@code default(T)} of any type, the libraries' structs included. */
    public static @Nullable Object defaultOf(Type type) {
        return type.kind() != Kind.STRUCT || type.nullable()
                ? Values.defaultOf(type)
                : PROVIDERS.stream()
                        .flatMap(provider -> provider.defaultOf(type).stream())
                        .findFirst()
                        .orElseThrow();
    }

    public static Set<String> typeNames() {
        return Collections.unmodifiableSet(BY_OWNER.keySet());
    }

    public static List<Signature> membersOf(String typeName) {
        return Collections.unmodifiableList(BY_OWNER.getOrDefault(typeName, List.of()));
    }

    public static Collection<Signature> all() {
        return Collections.unmodifiableCollection(BY_TEXT.values());
    }
}
