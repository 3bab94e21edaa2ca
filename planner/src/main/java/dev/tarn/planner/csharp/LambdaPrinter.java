package dev.tarn.planner.csharp;

import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.Step;
import dev.tarn.parser.TypeName;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a lambda and its statements as C#. */
final class LambdaPrinter {
    /** It changes with each declaration. */
    private CSharpPrinter printer;

    LambdaPrinter(CSharpPrinter printer) {
        this.printer = printer.guarded();
    }

    String lambda(Expression.Lambda lambda) {
        String parameters = lambda.parameters().stream()
                .map(parameter -> parameter.type().map(type -> type(type) + " ").orElse("") + declare(parameter.name()))
                .collect(Collectors.joining(", ", "(", ") => "));
        return parameters
                + (lambda.body() instanceof Step.Return result ? printer.print(result.value()) : block(lambda.body()));
    }

    private String type(TypeName type) {
        return printer.spelling().type(type);
    }

    private String declare(Name name) {
        printer = printer.declaring(name.text());
        return printer.local(name.text());
    }

    private String block(Step body) {
        var inner = new LambdaPrinter(printer);
        return (body instanceof Step.Block block ? block.steps() : List.of(body))
                .stream().map(inner::step).collect(Collectors.joining(" ", "{ ", " }"));
    }

    private String step(Step step) {
        if (step instanceof Step.Declare declare) {
            return declare.variables().stream()
                    .map(variable -> type(declare.type()) + " " + declare(variable.name())
                            + variable.value()
                                    .map(value -> " = " + printer.print(value))
                                    .orElse("") + ";")
                    .collect(Collectors.joining(" "));
        }
        if (step instanceof Step.If choice) {
            return "if (" + printer.print(choice.condition()) + ") " + block(choice.then()) + " else "
                    + block(choice.otherwise());
        }
        if (step instanceof Step.Loop loop) {
            return "for (; " + printer.print(loop.condition()) + "; " + action(loop.next()) + ") " + block(loop.body());
        }
        if (step instanceof Step.ForEach each) {
            var inner = new LambdaPrinter(printer);
            return "foreach (" + type(each.type()) + " " + inner.declare(each.name()) + " in "
                    + printer.print(each.sequence()) + ") " + inner.block(each.body());
        }
        if (step instanceof Step.Try attempt) {
            return "try " + block(attempt.body())
                    + attempt.handlers().stream()
                            .map(handler -> " catch "
                                    + handler.type()
                                            .map(caught -> "(" + type(caught) + ") ")
                                            .orElse("") + block(handler.body()))
                            .collect(Collectors.joining());
        }
        return step instanceof Step.Block ? block(step) : action(step) + ";";
    }

    /** Without its semicolon. An empty block is no action. */
    private String action(Step step) {
        if (step instanceof Step.Assign assign) {
            return printer.print(assign.target())
                    + (assign.compound() && assign.value() instanceof Expression.Binary change
                            ? " " + change.operator() + "= " + printer.print(change.right())
                            : " = " + printer.print(assign.value()));
        }
        if (step instanceof Step.Return result) {
            return "return " + printer.print(result.value());
        }
        if (step instanceof Step.Throw raise) {
            return "throw " + printer.print(raise.exception());
        }
        if (step instanceof Step.Jump jump) {
            return jump.breaks() ? "break" : "continue";
        }
        return step instanceof Step.Effect effect ? printer.print(effect.call()) : "";
    }
}
