package dev.tarn.dotnet.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.dotnet.host.HostProcess;
import dev.tarn.dotnet.host.Mono;
import dev.tarn.dotnet.host.Protocol;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/** The assemblies that one expression needs, each of which is compiled against those before it unless the cache has it. */
final class Build {
    private static final String DESCRIPTION = "description";

    private final Mono mono;
    private final BuildCache cache;
    private final HostProcess.Allowance allowance;
    private final Map<String, byte[]> files = new TreeMap<>();

    /** Of all that it has so far. */
    private String key;

    Build(Mono mono, BuildCache cache, HostProcess.Allowance allowance, List<ForeignCompiler.Library> libraries)
            throws IOException {
        this.mono = mono;
        this.cache = cache;
        this.allowance = allowance;
        key = new Framework(mono).identity();
        for (ForeignCompiler.Library own : HostSources.ASSEMBLIES) {
            compile(own.name(), own.sources(), false);
        }
        libraries.forEach(library -> library.files().forEach(this::add));
        Optional<Path> json = new Framework(mono).json();
        // Only that library itself has this namespace, whatever its file is called.
        if (json.isPresent()
                && mentions(libraries, Framework.JSON)
                && !mentions(libraries, Framework.JSON + ".Utilities")) {
            add(Framework.JSON + ".dll", Files.readAllBytes(json.orElseThrow()));
        }
        for (ForeignCompiler.Library library : libraries) {
            if (!library.sources().isEmpty()) {
                compile(library.name().replaceAll("[^\\w.-]", "_") + ".dll", library.sources(), true);
            }
        }
    }

    private static boolean mentions(List<ForeignCompiler.Library> libraries, String name) {
        return libraries.stream()
                .flatMap(library -> Stream.of(
                        Stream.of(library.name()),
                        library.sources().stream().map(ForeignCompiler.Source::text),
                        library.files().values().stream().map(content -> new String(content, ISO_8859_1))))
                .flatMap(texts -> texts)
                .anyMatch(text -> text.contains(name));
    }

    /** The first of a name counts, so a project's copy of Microsoft's own assemblies does not. */
    private void add(String name, byte[] content) {
        if (files.putIfAbsent(name, content) == null) {
            key = BuildCache.digest(Stream.of(key.getBytes(UTF_8), name.getBytes(UTF_8), content));
        }
    }

    private String keyWith(String name, List<ForeignCompiler.Source> sources) {
        return BuildCache.digest(Stream.concat(
                        Stream.of(key, name),
                        sources.stream()
                                .flatMap(source -> Stream.of(FilenameUtils.getName(source.name()), source.text())))
                .map(text -> text.getBytes(UTF_8)));
    }

    private void compile(String name, List<ForeignCompiler.Source> sources, boolean withLines) throws IOException {
        key = keyWith(name, sources);
        files.remove(name);
        files.putAll(cache.entry(
                key, folder -> new Mcs(mono, cache).compile(sources, files, folder.resolve(name), withLines)));
    }

    ForeignCompiler.Compiled expression(String source) throws IOException {
        List<ForeignCompiler.Source> sources = List.of(new ForeignCompiler.Source("expression.cs", source));
        String digest = keyWith("", sources);
        String assembly = "Expression" + digest;
        Map<String, byte[]> all = new TreeMap<>(files);
        try {
            all.putAll(cache.entry(digest, folder -> {
                Path dll = folder.resolve(assembly + ".dll");
                new Mcs(mono, cache).compile(sources, files, dll, false);
                Files.write(folder.resolve(assembly + DESCRIPTION), describe(assembly, dll));
            }));
        } catch (ForeignCompiler.Rejection rejection) {
            throw new ForeignCompiler.Rejection(rejection.mistakes().stream()
                    .map(mistake ->
                            new ForeignCompiler.Mistake(Optional.empty(), 1, 1, mistake.code(), mistake.message()))
                    .toList());
        }
        ByteBuffer description =
                Protocol.reader(new Bytes().append(requireNonNull(all.remove(assembly + DESCRIPTION))));
        return new ForeignCompiler.Compiled(
                Protocol.type(description), assembly, Protocol.text(description), description.get() != 0, all);
    }

    private byte[] describe(String assembly, Path dll) throws IOException {
        Path folder = cache.newDraft();
        try {
            Files.copy(dll, folder.resolve(dll.getFileName()));
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Files.write(folder.resolve(FilenameUtils.getName(file.getKey())), file.getValue());
            }
            try (var host =
                    new HostProcess(mono, folder.resolve(Protocol.PROGRAM), folder, List.of(assembly), allowance)) {
                var reply = new Bytes();
                if (host.receive(reply) == Protocol.Reply.FAILED) {
                    throw JobFailure.user(
                            "The types of this expression cannot be loaded. " + Protocol.text(Protocol.reader(reply)),
                            "Reference the assemblies that they need too.");
                }
                return Arrays.copyOf(reply.array(), reply.length());
            }
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
