package dev.tarn.planner.csharp;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.Expr;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.List;
import java.util.Optional;

/** What an expression can see of the script around it. */
public interface ScriptContext {
    /** A constant, or for a type that no column can have, the expression that makes the value. */
    Expr variable(Name name);

    Types types();

    ConstantEvaluator evaluator();

    void warn(ScriptError warning);

    default Optional<DotNet> dotNet() {
        return Optional.empty();
    }

    /** A value that U-SQL adds to C#, such as {@code FILE.EXISTS(path)} or {@code @@JobInfo.Name}, if this names one. */
    Optional<Expr> intrinsic(String dottedName, List<Expression> arguments, Span span);
}
