package dev.tarn.planner.csharp;

import dev.tarn.core.function.KnownTypes;
import dev.tarn.core.function.Library;
import dev.tarn.core.runtime.Enums;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Statement;
import dev.tarn.parser.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds types by the names that a script uses for them. */
public final class Types {
    private static final Pattern NAMESPACE = Pattern.compile("^(System|Microsoft\\.Analytics)(\\.\\w+)*\\.");
    private static final Map<String, Integer> ARITY = Map.of(
            "SQL.ARRAY",
            1,
            "SQL.MAP",
            2,
            "IEnumerable",
            1,
            "List",
            1,
            "HashSet",
            1,
            "Dictionary",
            2,
            "KeyValuePair",
            2);
    private static final Set<String> WITHOUT_MEMBERS = Set.of("object", "Func", "IEnumerable", "IFormatProvider");

    private final Map<String, String> aliases = new HashMap<>();

    private final List<String> prefixes = new ArrayList<>(List.of(""));
    private final UserTypes userTypes;

    /** The classes that a script brings. */
    public interface UserTypes {
        Optional<Class<?>> find(String dottedName);

        /** Whether they failed to compile, which has been reported. */
        default boolean mayLackClasses() {
            return false;
        }
    }

    public Types(UserTypes userTypes) {
        this.userTypes = userTypes;
    }

    public void use(Statement.Using using) {
        using.alias()
                .ifPresentOrElse(
                        alias -> aliases.put(alias.text(), using.target()), () -> prefixes.add(using.target() + "."));
    }

    public boolean knows(TypeName name) {
        return name.name().matches("\\[]|(System\\.)?Nullable")
                || find(name.name()).isPresent();
    }

    /** Those that the script uses. */
    List<String> namespaces() {
        return prefixes.stream()
                .skip(1)
                .map(prefix -> prefix.substring(0, prefix.length() - 1))
                .distinct()
                .toList();
    }

    String withoutAlias(String dottedName) {
        String first = dottedName.split("\\.", 2)[0];
        return aliases.getOrDefault(first, first) + dottedName.substring(first.length());
    }

    /** Empty for a type of Tarn's own. */
    public Optional<Class<?>> userClass(Type type) {
        return type.kind() != Kind.CLASS || !type.arguments().isEmpty() || isBuiltIn(type)
                ? Optional.empty()
                : userTypes.find(type.name());
    }

    private static boolean isBuiltIn(Type type) {
        return type.kind() != Kind.CLASS
                || WITHOUT_MEMBERS.contains(type.name())
                || Library.typeNames().contains(type.name());
    }

    /** The type without its arguments, if the name is one's. */
    Optional<Type> find(String dottedName) {
        String name = withoutAlias(dottedName);
        return Optional.of(KnownTypes.named(NAMESPACE.matcher(name).replaceFirst(""), List.of()))
                .filter(Types::isBuiltIn)
                .or(() -> prefixes.stream()
                        .flatMap(prefix -> userTypes.find(prefix + name).stream())
                        .findFirst()
                        .map(found -> Type.ofClass(found.getName())));
    }

    public Type resolve(TypeName name) {
        List<Type> arguments = name.arguments().stream().map(this::resolve).toList();
        if (name.name().equals(TypeName.ARRAY)) {
            return Type.vectorOf(arguments.get(0));
        }
        if (name.name().matches("(System\\.)?Nullable") && arguments.size() == 1) {
            return arguments.get(0).orNull();
        }
        Type type = find(name.name()).orElseThrow(() -> unknown(name.name(), name.span()));
        boolean anyArity = type.kind() == Kind.CLASS && !ARITY.containsKey(type.name());
        int arity = ARITY.getOrDefault(type.name(), 0);
        if (anyArity ? type.isFunc() && arguments.isEmpty() : arguments.size() != arity) {
            throw new ScriptError(
                    name.span(),
                    type.name() + " has the wrong number of type arguments.",
                    "Give it " + (anyArity ? "at least 1" : arity) + ".");
        }
        // A missing key gives null, so a map's values can always be null.
        List<Type> adjusted = type.kind() == Kind.MAP
                ? List.of(arguments.get(0), arguments.get(1).orNull())
                : arguments;
        return type.withArguments(adjusted).withNullable(name.nullable());
    }

    public RuntimeException unknown(String name, Span span) {
        if (userTypes.mayLackClasses()) {
            return new Reported();
        }
        if (Refusals.isExtension(name)) {
            return Refusals.ofExtension(name, span);
        }
        List<String> known = Stream.of(KnownTypes.builtInNames(), Library.typeNames(), Enums.names())
                .flatMap(Set::stream)
                .toList();
        return new NotInLibrary(
                withoutAlias(name),
                span,
                "There is no type '" + name + "'.",
                Suggestions.nearest(name, known).orElse(Refusals.WHERE_CODE_GOES));
    }
}
