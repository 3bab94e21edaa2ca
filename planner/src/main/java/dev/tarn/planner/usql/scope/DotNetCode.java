package dev.tarn.planner.usql.scope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.parser.Definition;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.DotNet;
import dev.tarn.planner.csharp.NotInLibrary;
import dev.tarn.planner.csharp.Reported;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.job.Policy;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The C# that a script has brought in so far. Nothing is compiled until an expression needs it. */
final class DotNetCode implements DotNet {
    /** Visual Studio puts a file with none beside each script. */
    private static final Pattern DECLARES_TYPE = Pattern.compile("\\b(class|struct|enum)\\s");

    /** The compiler's ways to say that it does not know a name, of which the binder's own message says more. */
    private static final Set<String> UNKNOWN_NAME = Set.of("CS0103", "CS0246");

    private static final int LONGEST_TEXT = 80;

    private final JobSetting job;
    private final ForeignCompiler compiler;
    private final List<ScriptError> errors;
    private final Consumer<Map<String, byte[]>> needed;
    private final Map<String, ForeignCompiler.Library> referenced = new LinkedHashMap<>();
    private final Optional<ForeignCompiler.Library> codeBehind;
    private final IdentityHashMap<Expr, Definition> definitions = new IdentityHashMap<>();
    private boolean broken;

    /** {@code needed} is given the files that each expression needs to run. */
    DotNetCode(JobSetting job, List<ScriptError> errors, Consumer<Map<String, byte[]>> needed) {
        this.job = job;
        compiler = job.dotNet();
        this.errors = errors;
        this.needed = needed;
        codeBehind = job.csharpBehind()
                .filter(file -> DECLARES_TYPE.matcher(file.text()).find())
                .map(file -> new ForeignCompiler.Library(
                        "CodeBehind", List.of(new ForeignCompiler.Source(file.name(), file.text())), Map.of()));
    }

    void reference(ForeignCompiler.Library library) {
        referenced.merge(
                library.name(),
                library,
                (earlier, later) ->
                        earlier.sources().isEmpty() && earlier.files().isEmpty() ? later : earlier);
    }

    private List<ForeignCompiler.Library> libraries() {
        return Stream.concat(referenced.values().stream(), codeBehind.stream()).toList();
    }

    @Override
    public boolean hasUserCode() {
        return libraries().stream()
                .anyMatch(library ->
                        !library.sources().isEmpty() || !library.files().isEmpty());
    }

    /** Whether it has a class of this name that it can run, which then hides Tarn's stand-in for one of Microsoft's samples. */
    boolean replaces(String sample) {
        Pattern declaration = Pattern.compile("\\bclass\\s+" + sample + "\\b");
        return libraries().stream()
                        .anyMatch(library -> library.sources().stream()
                                        .anyMatch(source -> declaration
                                                .matcher(source.text())
                                                .find())
                                || library.files().values().stream()
                                        .anyMatch(dll -> new String(dll, ISO_8859_1).contains('\0' + sample + '\0')))
                && isAllowed()
                && compiler.isInstalled();
    }

    private boolean isAllowed() {
        return job.policy().allowed().contains(Policy.Feature.USER_CODE);
    }

    @Override
    public void require(NotInLibrary reason, List<String> namespaces) {
        if (broken) {
            throw new Reported();
        }
        if (hasUserCode()) {
            job.require(Policy.Feature.USER_CODE, reason.span());
            if (!compiler.isInstalled()) {
                throw new ScriptError(
                        reason.span(),
                        reason.problem() + " The script's C# may have it, but needs Mono and its compiler.",
                        ForeignCompiler.HOW_TO_INSTALL);
            }
        } else if (reason.name().isEmpty() || !isAllowed()) {
            throw reason;
        } else if (!compiler.isInstalled()) {
            throw new ScriptError(
                    reason.span(),
                    reason.problem(),
                    reason.fix() + "\nWith Mono, a script can use all of .NET. " + ForeignCompiler.HOW_TO_INSTALL);
        } else if (!Sites.blame(reason.span(), () -> compiler.mayKnow(reason.name(), namespaces))) {
            throw reason;
        }
    }

    @Override
    public Expr.Apply compile(
            String csharp, List<Expr> operands, List<String> namespaces, NotInLibrary reason, Span span) {
        try {
            ForeignCompiler.Compiled compiled =
                    Sites.blame(span, () -> compiler.compile(csharp, namespaces, libraries()));
            needed.accept(compiled.files());
            var detail = new Detail.Foreign(compiled.assembly(), textOf(span), compiled.contract(), compiled.splits());
            return new Expr.Apply(Op.USER_CALL, operands, compiled.type(), true, detail, Sites.of(span));
        } catch (ForeignCompiler.Rejection rejection) {
            ForeignCompiler.Mistake first = rejection.mistakes().get(0);
            if (first.source().isEmpty()) {
                throw !hasUserCode() || UNKNOWN_NAME.contains(first.code())
                        ? reason
                        : new ScriptError(
                                span,
                                messageOf(first),
                                "Correct the expression. It has C#'s own rules, since it uses .NET.");
            }
            rejection.mistakes().forEach(mistake -> errors.add(errorOf(mistake, span)));
            broken = true;
            throw new Reported();
        }
    }

    private String textOf(Span span) {
        Scripts.Located place = job.scripts().locate(span);
        String text = place.script().text();
        int start = text.offsetByCodePoints(0, place.span().start());
        return StringUtils.abbreviate(
                StringUtils.normalizeSpace(
                        text.substring(start, text.offsetByCodePoints(start, span.end() - span.start()))),
                "…",
                LONGEST_TEXT);
    }

    private ScriptError errorOf(ForeignCompiler.Mistake mistake, Span use) {
        Span span = mistake.source()
                .map(source -> new Script(source.name(), source.text()))
                .map(file -> file.spanAt(new Script.Place(mistake.line(), mistake.column()))
                        .movedBy(job.scripts().originOf(file)))
                .orElse(use);
        boolean lacksAssembly = mistake.code().matches("CS0234|CS0246");
        return new ScriptError(
                span,
                messageOf(mistake),
                lacksAssembly
                        ? "Reference the assembly that has it, before the ones that need it. For a part of .NET or Newtonsoft.Json, install Mono's package of it."
                        : "Correct the C# code. Mono's compiler knows C# 6, and only parts of 7.");
    }

    private static String messageOf(ForeignCompiler.Mistake mistake) {
        return mistake.message().replace('`', '\'') + " (" + mistake.code() + ").";
    }

    void define(Expr variable, Definition definition) {
        definitions.putIfAbsent(variable, definition);
    }

    @Override
    public Optional<Definition> definitionOf(Expr variable) {
        return Optional.ofNullable(definitions.get(variable));
    }
}
