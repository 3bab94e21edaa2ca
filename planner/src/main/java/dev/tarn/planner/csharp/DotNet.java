package dev.tarn.planner.csharp;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Span;
import java.util.List;
import java.util.Optional;

/** A real C# compiler, with the code that a script has brought in so far. */
public interface DotNet {
    /** What a variable stands for, if no column could hold its value. */
    record Definition(Expression syntax, Optional<Type> type, ExpressionBinder constants) {}

    boolean hasUserCode();

    /** Throws the reason, or a better one, unless .NET can be used and may have what Tarn lacks. */
    void require(NotInLibrary reason, List<String> namespaces);

    /** The expression over its operands. Throws the reason if .NET has no better word on a mistake. */
    Expr.Apply compile(String csharp, List<Expr> operands, List<String> namespaces, NotInLibrary reason, Span span);

    Optional<Definition> definitionOf(Expr variable);
}
