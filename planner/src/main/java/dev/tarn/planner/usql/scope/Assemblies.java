package dev.tarn.planner.usql.scope;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.UserCode;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.usercode.UserClasses;
import dev.tarn.core.usercode.UserMethod;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ObjectName;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Refusals;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Types;
import dev.tarn.planner.javac.CodeBehindCompiler;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.job.Policy;
import dev.tarn.planner.source.FileFinder;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** The Java code that a script has brought in so far: the file beside it, the jars that it references, and its resources. */
public final class Assemblies implements Types.UserTypes {
    private static final Pattern BUILT_IN =
            Pattern.compile("Newtonsoft\\.Json|Microsoft\\.Analytics\\.Samples\\.Formats");
    private static final Pattern SAMPLE_CLASS = Pattern.compile(
            "(?:Microsoft\\.Analytics\\.Samples\\.Formats\\.Json\\.)?(Json(?:Extractor|Outputter|Functions))");

    private final JobSetting job;
    private final List<ScriptError> errors;
    private final List<BoundScript.Jar> created = new ArrayList<>();
    private final Map<String, List<byte[]>> declared = new HashMap<>();
    private UserCode code = UserCode.NONE;
    private int changes;
    private boolean compiled;
    private boolean broken;

    Assemblies(JobSetting job, List<ScriptError> errors) {
        this.job = job;
        this.errors = errors;
    }

    UserCode code() {
        return code;
    }

    public List<BoundScript.Jar> newJars() {
        return List.copyOf(created);
    }

    /** The catalog keeps a copy of each jar, and their digest as the definition. */
    public void create(CatalogStatement.CreateAssembly statement, Bindings bindings) {
        if (BUILT_IN.matcher(statement.name().last()).matches()) {
            return;
        }
        checkAllowed(statement.name().span());
        if (statement.name().isLocal()) {
            declared.put(statement.name().last(), jarsOf(statement, bindings));
            return;
        }
        bindings.namespace()
                .vacant(statement.name(), ObjectKind.ASSEMBLY, statement.ifNotExists())
                .ifPresent(key -> {
                    List<byte[]> jars = jarsOf(statement, bindings);
                    jars.forEach(jar -> created.add(new BoundScript.Jar(key, new Bytes().append(jar))));
                    job.catalog()
                            .define(
                                    key,
                                    jars.stream().map(DigestUtils::sha256Hex).collect(Collectors.joining(" ")));
                });
    }

    private static List<byte[]> jarsOf(CatalogStatement.CreateAssembly statement, Bindings bindings) {
        return statement.files().stream()
                .map(file -> jarAt(file, statement.name(), bindings))
                .toList();
    }

    private static byte[] jarAt(Expression file, ObjectName assembly, Bindings bindings) {
        if (bindings.constants().typed(file).type().kind() != Kind.STRING
                || bindings.constants().constant(file, Type.STRING).text().matches("(?i).*\\.(dll|exe)")) {
            throw Refusals.ofDotNet("the .NET assembly", assembly.toString(), file.span());
        }
        byte[] jar = bindings.paths().bytes(file);
        if (Sites.blame(file.span(), () -> UserClasses.entriesOf(jar)).isEmpty()) {
            throw new ScriptError(
                    file.span(),
                    "This file is not a jar.",
                    "An assembly is made of jars. For other files, use DEPLOY RESOURCE.");
        }
        return jar;
    }

    public void discard(CatalogKey scope) {
        created.removeIf(jar -> jar.assembly().isWithin(scope));
    }

    public void reference(ObjectName name, Bindings bindings) {
        if (BUILT_IN.matcher(name.last()).matches()) {
            return;
        }
        checkAllowed(name.span());
        Stream<byte[]> jars = name.isLocal()
                ? Optional.ofNullable(declared.get(name.last()))
                        .orElseThrow(() -> Refusals.ofMissingAssembly(name.last(), name.span()))
                        .stream()
                : stored(name, bindings);
        change(
                Map.of(),
                Stream.concat(code.jars().stream(), jars.map(Base64.getEncoder()::encodeToString))
                        .distinct()
                        .toList());
    }

    private Stream<byte[]> stored(ObjectName name, Bindings bindings) {
        CatalogKey key = bindings.namespace()
                .find(name, ObjectKind.ASSEMBLY)
                .orElseThrow(() -> Refusals.ofMissingAssembly(
                        bindings.namespace().keyOf(name, ObjectKind.ASSEMBLY).toString(), name.span()));
        Stream<byte[]> stored = job.catalog().filesOf(key).stream()
                .map(file -> bindings.paths()
                        .finder()
                        .bytes(
                                new FileFinder.Resolved(
                                        "the assembly " + key,
                                        new Location.Local(job.catalog().pathOf(file))),
                                name.span()));
        Stream<byte[]> own = created.stream()
                .filter(jar -> jar.assembly().equals(key))
                .map(jar -> Arrays.copyOf(jar.content().array(), jar.content().length()));
        return Stream.concat(stored, own);
    }

    public void deploy(Expression resource, PathBinder paths) {
        // A resource may be a class file.
        checkAllowed(resource.span());
        change(Map.of(paths.file(resource).location().name(), paths.bytes(resource)), code.jars());
    }

    private void checkAllowed(Span span) {
        job.require(Policy.Feature.USER_CODE, span);
    }

    private void change(Map<String, byte[]> addedFiles, List<String> jars) {
        Map<String, String> files = new HashMap<>(code.files());
        addedFiles.forEach(
                (name, content) -> files.put(name, Base64.getEncoder().encodeToString(content)));
        code = new UserCode(job.id() + "-" + changes++, files, jars);
    }

    /** Compiles the file beside the script, once, against the assemblies that are referenced by then. */
    public void compile() {
        if (compiled || job.codeBehind().isEmpty()) {
            return;
        }
        compiled = true;
        try {
            checkAllowed(new Span(0, 0));
        } catch (ScriptError refusal) {
            errors.add(refusal);
            broken = true;
            return;
        }
        Script source = job.codeBehind().orElseThrow();
        CodeBehindCompiler.Result result =
                CodeBehindCompiler.compile(source, UserClasses.of(code).files());
        int origin = job.scripts().add(source);
        result.errors()
                .forEach(error ->
                        errors.add(new ScriptError(error.span().movedBy(origin), error.problem(), error.fix())));
        broken = !result.errors().isEmpty();
        change(result.classes(), code.jars());
    }

    @Override
    public Optional<Class<?>> find(String dottedName) {
        compile();
        Map<String, byte[]> files =
                code.equals(UserCode.NONE) ? Map.of() : UserClasses.of(code).files();
        // A dot may also lead into a nested class.
        return Stream.iterate(
                        dottedName,
                        name -> !name.isEmpty(),
                        name -> name.contains(".") ? name.replaceFirst("\\.([^.]*)$", "\\$$1") : "")
                .filter(name ->
                        files.containsKey(UserClasses.fileOf(name)) || name.startsWith(UserClasses.SAMPLES + ".Json"))
                .findFirst()
                .or(() -> Optional.of(SAMPLE_CLASS.matcher(dottedName))
                        .filter(Matcher::matches)
                        .map(name -> UserClasses.SAMPLES + "." + name.group(1)))
                .flatMap(this::load);
    }

    private Optional<Class<?>> load(String name) {
        try {
            Class<?> type = UserClasses.of(code).loadClass(name);
            // Whatever its signatures need is loaded now, where the failure can be explained.
            UserMethod.publicMembersOf(type).forEach(Executable::getGenericParameterTypes);
            return Optional.of(type);
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (LinkageError | TypeNotPresentException e) {
            throw JobFailure.user(
                    "The class " + name + " cannot be loaded: " + e + ".",
                    "Build it for this Java, and reference the jars that it needs as assemblies too.");
        }
    }

    @Override
    public boolean mayLackClasses() {
        return broken;
    }
}
