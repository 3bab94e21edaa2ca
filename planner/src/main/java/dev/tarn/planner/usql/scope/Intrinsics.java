package dev.tarn.planner.usql.scope;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.vector.Constants;
import dev.tarn.parser.Expression;
import dev.tarn.parser.Name;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ObjectName;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.ExpressionBinder;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.FileFinder;
import dev.tarn.planner.source.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The constants that U-SQL adds to C#: facts about files, partitions and the job, and packages' variables. */
public record Intrinsics(Bindings bindings) {
    private static final Type DATE = Type.of(Kind.DATE_TIME).orNull();
    private static final Map<String, Type> FACTS = new TreeMap<>(Map.of(
            "FILE.URI", Type.STRING, "FILE.LENGTH", Type.LONG.orNull(), "FILE.CREATED", DATE, "FILE.MODIFIED", DATE));
    private static final int DEFAULT_PRIORITY = 1000;

    Optional<Expr> find(String name, List<Expression> arguments, Span span) {
        JobSetting job = bindings.job();
        if (name.equals("PARTITION.EXISTS")) {
            return Optional.of(Expr.Constant.of(partitionExists(arguments, span)));
        }
        int variable = name.lastIndexOf(".@");
        if (variable > 0 && name.indexOf('.', variable + 1) < 0) {
            return Optional.of(exported(name.substring(0, variable), name.substring(variable + 1), span));
        }
        if (name.equals("FILE.EXISTS") || FACTS.containsKey(name)) {
            if (arguments.size() != 1) {
                throw new ScriptError(span, name + " takes one path.", "Write " + name + "(\"/data/a.csv\").");
            }
            PathBinder paths = bindings.paths();
            if (name.equals("FILE.EXISTS")) {
                return Optional.of(Expr.Constant.of(paths.exists(arguments.get(0))));
            }
            FileFinder.Resolved file = paths.file(arguments.get(0));
            return Optional.of(factOf(name, file.name(), paths.finder().facts(file.location(), span)));
        }
        return Optional.ofNullable(
                switch (name) {
                    case "@@JobInfo.Id" ->
                        Constants.of(Type.of(Kind.GUID).orNull(), new Boxing(Type.of(Kind.GUID)).bytes(job.id()));
                    case "@@JobInfo.Name" -> Expr.Constant.of(job.name());
                    case "@@JobInfo.Priority" -> new Expr.Constant(Type.INT.orNull(), false, DEFAULT_PRIORITY, "");
                    case "@@JobInfo.Allocation" -> new Expr.Constant(Type.INT.orNull(), false, job.au(), "");
                    case "@@JobInfo.Account.Name" -> Expr.Constant.of("localhost");
                    case "@@JobInfo.Submit.Alias" -> Expr.Constant.of(System.getProperty("user.name") + "@localhost");
                    case "@@JobInfo.Submit.Date" ->
                        new Expr.Constant(
                                DATE, false, DateTimes.pack(job.evaluation().utcTicks(), DateTime.UTC), "");
                    default -> null;
                });
    }

    private boolean partitionExists(List<Expression> arguments, Span span) {
        if (arguments.size() < 2) {
            throw new ScriptError(
                    span, "PARTITION.EXISTS takes a table and a label.", "Write PARTITION.EXISTS(Orders, 2019).");
        }
        Expression first = arguments.get(0);
        String spelled = ExpressionBinder.dottedName(first).startsWith("?") || first instanceof Expression.Variable
                ? bindings.constants().constant(first, Type.STRING).text()
                : ExpressionBinder.dottedName(first);
        CatalogKey table = bindings.namespace().existing(ObjectName.of(spelled, first.span()), ObjectKind.TABLE);
        return bindings.catalog()
                .has(new PartitionLabels(Table.of(table, bindings.catalog()), bindings)
                        .partition(arguments.subList(1, arguments.size()))
                        .key());
    }

    private Expr exported(String alias, String variable, Span span) {
        Map<String, Expr> variables = bindings.imported(alias)
                .orElseThrow(() -> new ScriptError(
                        span,
                        "No package is imported as " + alias + ".",
                        "Write IMPORT PACKAGE … AS " + alias + "; first."));
        return Optional.ofNullable(variables.get(variable))
                .orElseThrow(() -> new ScriptError(
                        span,
                        "The package " + alias + " exports no " + variable + ".",
                        Suggestions.instead(variable, variables.keySet())));
    }

    public static Type typeOfFact(Name fact) {
        return Optional.ofNullable(FACTS.get(fact.text()))
                .orElseThrow(() -> new ScriptError(
                        fact.span(),
                        "A column can be computed here only from its file.",
                        Suggestions.instead(fact.text(), FACTS.keySet())));
    }

    /** Null if there is no such file, or its server does not tell. */
    public static Expr.Constant factOf(String fact, String fileName, Optional<Place.Facts> facts) {
        Type type = requireNonNull(FACTS.get(fact));
        return facts.flatMap(file -> switch (fact) {
                    case "FILE.URI" -> Optional.of(Expr.Constant.of(fileName));
                    case "FILE.LENGTH" -> file.size().map(size -> new Expr.Constant(type, false, size, ""));
                    default ->
                        (fact.equals("FILE.CREATED") ? file.created() : file.modified())
                                .map(time -> new Expr.Constant(
                                        type, false, DateTimes.pack(DateTimes.ticksOf(time), DateTime.UTC), ""));
                })
                .orElse(Expr.Constant.nullOf(type));
    }
}
