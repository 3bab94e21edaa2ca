package dev.tarn.planner.csharp;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.KnownTypes;
import dev.tarn.core.function.Library;
import dev.tarn.core.function.Signature;
import dev.tarn.core.runtime.Enums;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the member that a name means for a value or a type, and says what is near if there is none. */
public record Members(Name name, boolean isProperty, List<Type> typeArguments, List<Argument> arguments, Span span) {
    private static final int MOST_SHOWN = 8;

    /** Calls a method that Tarn itself needs. */
    public static Expr callOn(Expr receiver, String method, Span span, Expr... arguments) {
        return method(method, List.of(arguments), span).on(receiver);
    }

    public static Expr callStatic(String type, String method, Span span, Expr... arguments) {
        return method(method, List.of(arguments), span).on(KnownTypes.named(type, List.of()));
    }

    private static Members method(String method, List<Expr> arguments, Span span) {
        return new Members(new Name(method, span), false, List.of(), Argument.all(arguments, span), span);
    }

    static boolean hasStatic(Type type, String name) {
        return type.kind() == Kind.ENUM
                || Library.membersOf(type.name()).stream()
                        .anyMatch(member -> member.isStatic() && member.name().equals(name));
    }

    Expr on(Type type) {
        if (type.kind() == Kind.ENUM) {
            Map<String, Integer> values = Enums.membersOf(type.name());
            return Optional.ofNullable(values.get(name.text()))
                    .map(value -> new Expr.Constant(type, false, value, ""))
                    .orElseThrow(() -> missing(type, values.keySet()));
        }
        Optional<Expr> joined = type.kind() == Kind.STRING && name.text().equals("Join")
                ? Texts.join(arguments, span)
                : Optional.empty();
        return joined.orElseGet(() -> {
            List<Signature> statics = Library.membersOf(type.name()).stream()
                    .filter(Signature::isStatic)
                    .toList();
            var overloads = new Overloads(named(statics), arguments, span).withTypeArguments(typeArguments);
            return (type.arguments().isEmpty() ? overloads : overloads.withOwner(type))
                    .resolve()
                    .orElseThrow(() -> noMatch(type, statics));
        });
    }

    Expr on(Expr receiver) {
        Type type = receiver.type();
        if (type.nullable() && !type.kind().isReference()) {
            return onNullable(receiver);
        }
        if (isCall("ToString", 0) && type.kind() != Kind.STRING && Texts.hasPlainText(type)) {
            return Texts.concat(List.of(receiver), span);
        }
        Optional<Expr> known = fromTypeAlone(receiver);
        if (known.isPresent()) {
            return known.orElseThrow();
        }
        List<String> fields = type.properties();
        if (isProperty && !fields.isEmpty()) {
            int index = fields.indexOf(name.text());
            if (index < 0) {
                throw missing(type, fields);
            }
            return new Expr.Apply(
                    Op.ITEM,
                    List.of(receiver, Expr.Constant.of(Kind.INT, index)),
                    type.arguments().get(index),
                    true,
                    Sites.of(span));
        }
        List<Argument> all = Stream.concat(Stream.of(new Argument.Value(receiver, span)), arguments.stream())
                .toList();
        List<Supplier<List<Signature>>> tiers =
                List.of(() -> instanceMembers(type.name()), () -> instanceMembers("object"), () -> extensions(type));
        for (Supplier<List<Signature>> tier : tiers) {
            Optional<Expr> call = new Overloads(named(tier.get()), all, span)
                    .withTypeArguments(typeArguments)
                    .resolve();
            if (call.isPresent()) {
                return call.orElseThrow();
            }
        }
        throw noMatch(type, tiers.stream().flatMap(tier -> tier.get().stream()).toList());
    }

    /** Members whose meaning lies in the receiver's type, which its value no longer shows when the job runs. */
    private Optional<Expr> fromTypeAlone(Expr receiver) {
        Type type = receiver.type();
        if (isCall("GetType", 0) || isCall("GetTypeCode", 0)) {
            return KnownTypes.systemName(type)
                    .map(fullName -> callStatic("Type", "GetType", span, Expr.Constant.of(fullName)))
                    .map(named -> isCall("GetType", 0) ? named : callStatic("Type", "GetTypeCode", span, named));
        }
        if (type.kind() == Kind.ENUM
                && isCall("ToString", 1)
                && arguments.get(0).withoutLabel() instanceof Argument.Value format
                && format.value() instanceof Expr.Constant letter
                && letter.text().matches("[DdFfGg]")) {
            return Optional.of(callOn(
                    letter.text().equalsIgnoreCase("D") ? new Expr.Apply(Op.CAST, Type.INT, receiver) : receiver,
                    "ToString",
                    span));
        }
        return Optional.empty();
    }

    private Expr onNullable(Expr receiver) {
        Type plain = receiver.type().withNullable(false);
        if (isProperty && name.text().equals("HasValue")) {
            return Nulls.isNotNull(receiver);
        }
        if (isProperty && name.text().equals("Value")) {
            return new Expr.Apply(Op.CAST, List.of(receiver), plain, true, Sites.of(span));
        }
        if (isCall("ToString", 0)) {
            return Texts.concat(List.of(receiver), span);
        }
        if (isCall("GetValueOrDefault", 0)) {
            return new Expr.Apply(Op.COALESCE, plain, receiver, Creations.defaultOf(plain, span));
        }
        if (arguments.size() == 1 && arguments.get(0).withoutLabel() instanceof Argument.Value other) {
            if (isCall("GetValueOrDefault", 1)) {
                return new Expr.Apply(
                        Op.COALESCE, plain, receiver, Conversions.implicit(other.value(), plain, other.span()));
            }
            if (isCall("Equals", 1)) {
                return callStatic("object", "Equals", span, receiver, other.value());
            }
        }
        throw new NotInLibrary(
                "",
                name.span(),
                receiver.type() + " can be null, so it has no member '" + name.text() + "'.",
                "Write ?." + name.text() + " to keep nulls, or .Value." + name.text() + " if there are none.");
    }

    private boolean isCall(String method, int argumentCount) {
        return !isProperty && name.text().equals(method) && arguments.size() == argumentCount;
    }

    private static List<Signature> instanceMembers(String type) {
        return Library.membersOf(type).stream()
                .filter(member -> !member.isStatic())
                .toList();
    }

    private static List<Signature> extensions(Type receiver) {
        Map<String, Boolean> views = new HashMap<>();
        return Library.membersOf("Enumerable").stream()
                .filter(member -> member.isExtension()
                        && views.computeIfAbsent(
                                member.parameters().get(0).type().name(),
                                name -> Conversions.viewAs(receiver, name).isPresent()))
                .toList();
    }

    private List<Signature> named(List<Signature> members) {
        return members.stream()
                .filter(member -> member.name().equals(name.text()) && member.isProperty() == isProperty)
                .toList();
    }

    private ScriptError noMatch(Type type, List<Signature> members) {
        List<Signature> overloads = named(members);
        if (!overloads.isEmpty()) {
            return new NotInLibrary(
                    name.text().equals("new") ? type.name() : name.text(),
                    span,
                    "No form of " + type.name() + "." + name.text() + " takes ("
                            + arguments.stream().map(Argument::toString).collect(Collectors.joining(", ")) + ").",
                    overloads.stream()
                            .limit(MOST_SHOWN)
                            .map(Signature::text)
                            .collect(Collectors.joining(
                                    "\n  ", "Use one of:\n  ", overloads.size() > MOST_SHOWN ? "\n  …" : "")));
        }
        if (members.stream().anyMatch(member -> member.name().equals(name.text()))) {
            return new NotInLibrary(
                    "",
                    name.span(),
                    "'" + name.text() + "' is a " + (isProperty ? "method." : "property."),
                    isProperty ? "Call it with ()." : "Remove the ().");
        }
        return switch (name.text()) {
            case "this" ->
                new NotInLibrary("", span, type + " cannot be indexed.", "For a sequence, use ElementAt(n).");
            case "new" ->
                new NotInLibrary(
                        type.name(),
                        span,
                        type + " has no constructor in Tarn.",
                        "See docs/members.md for its other members.");
            default ->
                missing(
                        type,
                        members.stream()
                                .map(Signature::name)
                                .filter(known -> !known.matches("op_.*|this|new"))
                                .distinct()
                                .toList());
        };
    }

    private ScriptError missing(Type type, Collection<String> known) {
        return new NotInLibrary(
                name.text(),
                name.span(),
                type + " has no member '" + name.text() + "' in Tarn.",
                Suggestions.instead(name.text(), known));
    }
}
