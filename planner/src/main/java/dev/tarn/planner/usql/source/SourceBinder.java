package dev.tarn.planner.usql.source;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Name;
import dev.tarn.parser.Query;
import dev.tarn.parser.Span;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.Databases;
import dev.tarn.planner.usql.scope.Bindings;
import dev.tarn.planner.usql.scope.Rowset;
import java.util.List;
import java.util.Map;

/** Binds {@code FROM EXTERNAL}. */
public record SourceBinder(Bindings bindings) {
    public Rowset external(Query.External syntax) {
        var databases = new Databases(bindings.job());
        Span span = syntax.text().span();
        // U-SQL kept its sources in a database, whose name a script may put first.
        InputFile source =
                databases.source(syntax.source().last(), syntax.source().span());
        var format = new Format.Named(
                DatabaseFormat.NAME,
                Map.of(
                        syntax.isQuery() ? DatabaseFormat.QUERY : DatabaseFormat.TABLE,
                        bindings.constants()
                                .constant(syntax.text(), Type.STRING)
                                .text()));
        Plan.Extract plan = databases.plan(source, format, span);
        List<String> names = Rowset.uniqueNames(plan.fields().stream()
                .map(field -> new Name(field.name(), span))
                .toList());
        return new Rowset(
                new ScanRel(
                        bindings.cluster(),
                        plan,
                        List.of(source),
                        Sites.of(syntax.source().span().to(span))),
                names);
    }
}
