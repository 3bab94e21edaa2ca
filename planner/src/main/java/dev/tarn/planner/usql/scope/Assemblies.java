package dev.tarn.planner.usql.scope;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.UserCode;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.store.Location;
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
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** The code that a script has brought in so far: the files beside it, the assemblies that it references, and its resources. */
public final class Assemblies implements Types.UserTypes {
    private static final Pattern BUILT_IN =
            Pattern.compile("Newtonsoft\\.Json|Microsoft\\.Analytics\\.Samples\\.Formats");
    private static final Pattern SAMPLE_CLASS = Pattern.compile(
            "(?:Microsoft\\.Analytics\\.Samples\\.Formats\\.(?:Json|Xml)\\.)?(Json(?:Extractor|Outputter|Functions)|Xml(?:Dom)?Extractor)");

    private final JobSetting job;
    private final List<ScriptError> errors;
    private final List<BoundScript.Jar> created = new ArrayList<>();
    private final Map<String, List<byte[]>> declared = new HashMap<>();
    private final DotNetCode dotNet;
    private final Map<String, String> dotNetFiles = new HashMap<>();
    private UserCode code = UserCode.NONE;
    private int changes;
    private boolean compiled;
    private boolean broken;

    Assemblies(JobSetting job, List<ScriptError> errors) {
        this.job = job;
        this.errors = errors;
        dotNet = new DotNetCode(job, errors, this::addDotNetFiles);
    }

    DotNetCode dotNet() {
        return dotNet;
    }

    private void addDotNetFiles(Map<String, byte[]> files) {
        files.forEach(
                (name, content) -> dotNetFiles.put(name, Base64.getEncoder().encodeToString(content)));
        change(Map.of(), code.jars());
    }

    UserCode code() {
        return code;
    }

    public List<BoundScript.Jar> newJars() {
        return List.copyOf(created);
    }

    /** The catalog keeps a copy of each file, and their digest as the definition. The settings stand for a DLL that a project does not keep. */
    public void create(CatalogStatement.CreateAssembly statement, Bindings bindings) {
        if (BUILT_IN.matcher(statement.name().last()).matches()) {
            createIfPossible(statement, bindings);
        } else {
            store(statement, statement.ifNotExists(), bindings);
        }
    }

    /** Tarn has stand-ins for these, so a script can do without the real ones. */
    private void createIfPossible(CatalogStatement.CreateAssembly statement, Bindings bindings) {
        try {
            store(statement, true, bindings);
        } catch (ScriptError unavailable) {
            // A class that has no stand-in is reported where it is used.
        }
    }

    private void store(CatalogStatement.CreateAssembly statement, boolean ifNotExists, Bindings bindings) {
        ObjectName name = statement.name();
        checkAllowed(name.span());
        Supplier<List<byte[]>> files =
                () -> job.dotNet().isDeclared(name.last()) ? List.of() : AssemblyFiles.read(statement, bindings);
        if (name.isLocal()) {
            declared.put(name.last(), files.get());
            return;
        }
        bindings.namespace().vacant(name, ObjectKind.ASSEMBLY, ifNotExists).ifPresent(key -> {
            List<byte[]> jars = files.get();
            jars.forEach(jar -> created.add(new BoundScript.Jar(key, new Bytes().append(jar))));
            job.catalog().define(key, jars.stream().map(DigestUtils::sha256Hex).collect(Collectors.joining(" ")));
        });
    }

    public void discard(CatalogKey scope) {
        created.removeIf(jar -> jar.assembly().isWithin(scope));
    }

    public void reference(ObjectName name, Bindings bindings) {
        if (BUILT_IN.matcher(name.last()).matches() && !isAvailable(name, bindings)) {
            // The system may have it.
            dotNet.reference(new ForeignCompiler.Library(name.last(), List.of(), Map.of()));
            return;
        }
        checkAllowed(name.span());
        if (job.dotNet().isDeclared(name.last())) {
            Sites.blame(name.span(), () -> job.dotNet().declared(name.last())).forEach(dotNet::reference);
            return;
        }
        List<byte[]> files = name.isLocal()
                ? Optional.ofNullable(declared.get(name.last()))
                        .orElseThrow(() -> Refusals.ofMissingAssembly(name.last(), name.span()))
                : stored(name, bindings).toList();
        if (files.isEmpty()) {
            throw Refusals.ofMissingAssembly(name.last(), name.span());
        }
        Map<String, byte[]> dlls = Sites.blame(name.span(), () -> AssemblyFiles.dotNetFilesOf(files.get(0)));
        if (dlls.isEmpty()) {
            change(
                    Map.of(),
                    Stream.concat(code.jars().stream(), files.stream().map(Base64.getEncoder()::encodeToString))
                            .distinct()
                            .toList());
        } else {
            dotNet.reference(new ForeignCompiler.Library(name.last(), List.of(), dlls));
        }
    }

    private boolean isAvailable(ObjectName name, Bindings bindings) {
        return job.policy().allowed().contains(Policy.Feature.USER_CODE)
                && (job.dotNet().isDeclared(name.last())
                        || (name.parts().size() <= 2
                                && bindings.namespace()
                                        .find(name, ObjectKind.ASSEMBLY)
                                        .isPresent()));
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
        code = new UserCode(
                job.id() + "-" + changes++,
                files,
                jars,
                dotNetFiles,
                job.dotNet().timeoutSeconds());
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
                .filter(name -> files.containsKey(UserClasses.fileOf(name))
                        || name.matches(Pattern.quote(UserClasses.SAMPLES) + "\\.(Json|Xml).*"))
                .findFirst()
                .or(() -> Optional.of(SAMPLE_CLASS.matcher(dottedName))
                        .filter(name -> name.matches() && !dotNet.replaces(name.group(1)))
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
