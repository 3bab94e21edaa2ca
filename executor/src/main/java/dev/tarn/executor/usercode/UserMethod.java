package dev.tarn.executor.usercode;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.plan.Type;
import dev.tarn.executor.plan.UserCode;
import dev.tarn.executor.runtime.DotNetException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's method or constructor, which a plan names by its text. */
public final class UserMethod {
    public static final String CONSTRUCTOR = "new";

    private final String text;
    private final Executable target;
    private final java.lang.reflect.Type[] parameters;
    private final Type result;
    private final UserClasses classes;

    public UserMethod(String text, Type result, UserCode code) {
        this.text = text;
        this.result = result;
        classes = UserClasses.of(code);
        String owner = text.substring(0, text.lastIndexOf('.', text.indexOf('(')));
        try {
            Class<?> type = classes.loadClass(owner);
            target = publicMembersOf(type)
                    .filter(member -> textOf(type, member).equals(text))
                    .findFirst()
                    .orElseThrow();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("the plan names a class that the job lacks", e);
        }
        // The class itself need not be public.
        target.trySetAccessible();
        parameters = target.getGenericParameterTypes();
    }

    /** With any constructor that is not private, since that of a class which is not public is not public either. */
    public static Stream<Executable> publicMembersOf(Class<?> type) {
        return Stream.concat(
                Stream.of(type.getDeclaredConstructors())
                        .filter(constructor -> !Modifier.isPrivate(constructor.getModifiers())
                                && !Modifier.isAbstract(type.getModifiers())),
                Stream.of(type.getMethods()).filter(method -> !method.isBridge()));
    }

    public String text() {
        return text;
    }

    public static String nameOf(Executable member) {
        return member instanceof Method ? member.getName() : CONSTRUCTOR;
    }

    /** Such as {@code Names.initials(String, int)}. */
    public static String textOf(Class<?> owner, Executable member) {
        return Stream.of(member.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", owner.getName() + "." + nameOf(member) + "(", ")"));
    }

    /** A call as a script would spell it. */
    public static String spell(String text, List<String> arguments) {
        String name = text.substring(0, text.indexOf('('));
        String constructed = name.replaceFirst("\\." + CONSTRUCTOR + "$", "");
        return (constructed.equals(name) ? name : "new " + constructed) + "(" + String.join(", ", arguments) + ")";
    }

    /** The receiver is null for a static method or a constructor. A failure is thrown as a {@link DotNetException}. */
    public @Nullable Object call(@Nullable Object receiver, @Nullable Object[] arguments) {
        ClassLoader outer = UserClasses.swapContext(classes);
        try {
            @Nullable Object[] converted = new Object[arguments.length];
            Arrays.setAll(converted, index -> JavaValues.toJava(arguments[index], parameters[index]));
            return JavaValues.fromJava(
                    target instanceof Method method
                            ? method.invoke(receiver, converted)
                            : ((Constructor<?>) target).newInstance(converted),
                    result);
        } catch (InvocationTargetException e) {
            throw UserFailures.of(requireNonNull(e.getCause()));
        } catch (IllegalArgumentException unfitResult) {
            throw new DotNetException(
                    "InvalidCastException",
                    "Its type " + unfitResult.getMessage() + ".",
                    "Return an Optional if it can be null.");
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            // A result can be lazy, and so run more of the code.
            throw UserFailures.of(e);
        } finally {
            UserClasses.swapContext(outer);
        }
    }
}
