package dev.tarn.core.function;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way to call a {@link SqlFunction}. A type that stands for many has the kind {@link Kind#VARIABLE}. */
public record SqlSignature(
        String text, List<String> names, Type result, List<Field> parameters, boolean isVariadic, Method method) {
    private static final Pattern BETWEEN_NAMES = Pattern.compile("(?<=[\\w$])\\|");
    private static final Set<String> VARIABLES = Set.of("T", "U", "K", "V", "ANY", "DECIMAL", "STRUCT", "LAMBDA");

    /** The names, without the cost of reading the rest. */
    static List<String> namesIn(String text) {
        int open = openingOf(text);
        String names = text.substring(text.lastIndexOf(' ', open) + 1, open);
        return names.indexOf('|') < 0 ? List.of(names) : List.of(BETWEEN_NAMES.split(names, -1));
    }

    /** There is one for each integer type if the text says {@code INTEGRAL}. */
    static Stream<SqlSignature> parseAll(String text, Method method) {
        return Arrays.stream(Kind.values())
                .filter(kind -> kind.isIntegral() && kind != Kind.CHAR)
                .map(kind -> text.replace("INTEGRAL", SqlTypes.nameOf(Type.of(kind))))
                .distinct()
                .map(each -> parse(each, method));
    }

    private static SqlSignature parse(String text, Method method) {
        int open = openingOf(text);
        String list = text.substring(open + 1, text.length() - 1);
        List<Field> parameters = new ArrayList<>();
        for (String parameter :
                list.isEmpty() ? new String[0] : list.replace("...", "").split(", (?![^(]*\\))", -1)) {
            int space = parameter.lastIndexOf(' ');
            parameters.add(new Field(parameter.substring(space + 1), typeOf(parameter.substring(0, space))));
        }
        return new SqlSignature(
                text,
                namesIn(text),
                typeOf(text.substring(0, text.lastIndexOf(' ', open))),
                List.copyOf(parameters),
                list.endsWith("..."),
                method);
    }

    /** Of the list of parameters, whose types and the result's may have brackets too. */
    private static int openingOf(String text) {
        int at = text.length() - 1;
        for (int depth = 1; depth > 0; ) {
            char next = text.charAt(--at);
            depth += next == ')' ? 1 : next == '(' ? -1 : 0;
        }
        return at;
    }

    private static Type typeOf(String text) {
        return SqlTypes.parse(
                text,
                name -> Optional.of(name)
                        .filter(VARIABLES::contains)
                        .map(found -> new Type(Kind.VARIABLE, name, true, List.of())));
    }

    public SqlFunction traits() {
        return requireNonNull(method.getAnnotation(SqlFunction.class));
    }

    public boolean isMacro() {
        return Expr.class.isAssignableFrom(method.getReturnType());
    }

    public boolean takes(int arguments) {
        return isVariadic ? arguments >= parameters.size() : arguments == parameters.size();
    }

    public Type parameterType(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1)).type();
    }

    /** Whether the kernel is called with a null there. */
    public boolean takesNull(int argument) {
        return method.getAnnotatedParameterTypes()[argument].isAnnotationPresent(Nullable.class);
    }

    public boolean mayGiveNull() {
        return method.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
    }

    /** A call as SQL has it, given the text of its operands. */
    public String spell(List<String> operands, Type type) {
        String name = names.get(0).replace("$", "");
        return name + "("
                + (name.endsWith("cast")
                        ? operands.get(0) + " AS " + SqlTypes.nameOf(type)
                        : String.join(", ", operands))
                + ")";
    }
}
