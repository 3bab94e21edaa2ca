package dev.tarn.functions.sql.bind;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses the signature whose parameters the arguments reach by the cheapest implicit casts. */
public final class Overloads {
    /** A parameter that names its type is preferred to one that takes any. */
    private static final int COST_OF_VARIABLE = 5;

    private final List<Argument> arguments;
    private final Map<String, List<Argument>> ofVariables = new HashMap<>();
    private int cost;

    /** A signature with its variables filled in. */
    public record Match(SqlSignature signature, List<Type> parameters, Type result, int cost) {}

    private Overloads(List<Argument> arguments) {
        this.arguments = arguments;
    }

    public static Match choose(String name, List<Argument> arguments) {
        List<SqlSignature> signatures = SqlLibrary.overloadsOf(name);
        if (signatures.isEmpty()) {
            throw JobFailure.user(
                    "Tarn has no function " + Excerpts.quote(name) + ".", "See the list of functions in the manual.");
        }
        List<Match> matches = signatures.stream()
                .filter(signature -> signature.takes(arguments.size()))
                .flatMap(signature -> new Overloads(arguments).match(signature).stream())
                .toList();
        Match best = matches.stream()
                .min(Comparator.comparingInt(Match::cost))
                .orElseThrow(() -> noMatch(name, arguments, signatures));
        matches.stream()
                .filter(other -> other.cost() == best.cost())
                .forEach(other -> refuseGuess(name, arguments, best, other));
        return best;
    }

    /** Which type a string is read as must not be left to chance: '1.5' is 2 as an integer. */
    private static void refuseGuess(String name, List<Argument> arguments, Match one, Match other) {
        for (int index = 0; index < arguments.size(); index++) {
            Type type = one.parameters().get(index);
            Type otherType = other.parameters().get(index);
            if (arguments.get(index).isTextLiteral() && !type.isLike(otherType)) {
                throw JobFailure.user(
                        "The string that " + name + " is given could be read as " + SqlTypes.nameOf(type) + " or as "
                                + SqlTypes.nameOf(otherType) + ".",
                        "CAST it to the type that you mean.");
            }
        }
    }

    private static JobFailure noMatch(String name, List<Argument> arguments, List<SqlSignature> signatures) {
        String given = arguments.stream()
                .map(argument -> argument.lambda() == null ? SqlTypes.nameOf(argument.type()) : "a lambda")
                .collect(Collectors.joining(", ", "(", ")"));
        boolean isOperator = !Character.isLetter(name.charAt(0));
        return JobFailure.user(
                (isOperator ? "The operator " + name : name) + " does not take " + given + ".",
                isOperator
                        ? "CAST an operand."
                        : signatures.stream()
                                .limit(6)
                                .map(signature -> signature.parameters().stream()
                                        .map(parameter -> SqlTypes.nameOf(parameter.type()))
                                        .collect(Collectors.joining(", ", "(", signature.isVariadic() ? "…)" : ")")))
                                .collect(Collectors.joining(" or ", "It takes ", ". CAST an argument if need be.")));
    }

    private Optional<Match> match(SqlSignature signature) {
        for (int index = 0; index < arguments.size(); index++) {
            if (!note(signature.parameterType(index), arguments.get(index))) {
                return Optional.empty();
            }
        }
        Map<String, Type> variables = new HashMap<>();
        ofVariables.forEach(
                (name, values) -> Coercion.tryCommonType(values).ifPresent(type -> variables.put(name, type)));
        if (variables.size() < ofVariables.size()) {
            return Optional.empty();
        }
        List<Type> parameters = new ArrayList<>();
        for (Argument argument : arguments) {
            Type declared = signature.parameterType(parameters.size());
            Type type = filled(declared, argument.type(), variables);
            OptionalInt ofCast =
                    hasVariables(declared) ? OptionalInt.of(COST_OF_VARIABLE) : Coercion.cost(argument, type);
            if (ofCast.isEmpty()) {
                return Optional.empty();
            }
            cost += ofCast.getAsInt();
            parameters.add(type);
        }
        return Optional.of(new Match(signature, parameters, filled(signature.result(), Type.UNKNOWN, variables), cost));
    }

    /** Notes what the argument says of the variables in its parameter's type. Returns whether it has that type's shape. */
    private boolean note(Type declared, Argument argument) {
        Kind kind = argument.type().kind();
        if (declared.name().equals("LAMBDA") != (argument.lambda() != null)) {
            return false;
        }
        if (declared.kind() == Kind.VARIABLE) {
            return noteVariable(declared.name(), argument);
        }
        if (!hasVariables(declared)) {
            return true;
        }
        if (kind == Kind.UNKNOWN) {
            cost += COST_OF_VARIABLE * Coercion.COST_OF_CAST;
            return true;
        }
        return kind == declared.kind()
                && IntStream.range(0, declared.arguments().size())
                        .allMatch(part -> note(
                                declared.arguments().get(part),
                                Argument.of(new Expr.Input(
                                        0, argument.type().arguments().get(part)))));
    }

    private boolean noteVariable(String name, Argument argument) {
        Type type = argument.type();
        if (name.equals("DECIMAL")) {
            boolean isDecimal = type.kind().isFixedDecimal() && !type.isLike(Type.HUGEINT);
            cost += isDecimal ? -COST_OF_VARIABLE : Coercion.costOfIntegerAsDecimal() - COST_OF_VARIABLE;
            return type.kind().isFixedDecimal() || type.kind().isIntegral();
        }
        if (name.length() == 1) {
            ofVariables.computeIfAbsent(name, unused -> new ArrayList<>()).add(argument);
        }
        return !name.equals("STRUCT") || type.kind() == Kind.RECORD;
    }

    private static Type filled(Type declared, Type given, Map<String, Type> variables) {
        if (declared.kind() == Kind.VARIABLE) {
            if (declared.name().length() == 1) {
                return variables.getOrDefault(declared.name(), Type.UNKNOWN).orNull();
            }
            return declared.name().equals("DECIMAL") && given.kind().isIntegral() ? Coercion.asDecimal(given) : given;
        }
        return declared.withArguments(IntStream.range(0, declared.arguments().size())
                .mapToObj(part -> filled(
                        declared.arguments().get(part),
                        given.kind() == declared.kind()
                                        && part < given.arguments().size()
                                ? given.arguments().get(part)
                                : Type.UNKNOWN,
                        variables))
                .toList());
    }

    private static boolean hasVariables(Type type) {
        return type.kind() == Kind.VARIABLE || type.arguments().stream().anyMatch(Overloads::hasVariables);
    }
}
