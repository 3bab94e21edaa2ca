package dev.tarn.dotnet.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.dotnet.host.Mono;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/** Runs Mono's C# compiler. No name of a user's is in its arguments but that of the assembly. */
record Mcs(Mono mono, BuildCache cache) {
    private static final Pattern ERROR =
            Pattern.compile("(?m)^(?:(\\d+)/[^/\n]*?\\((\\d+),(\\d+)\\+?\\): |.*?)error (CS\\d+): (.*)");

    /** The tokens of the keys that Microsoft signed its assemblies of U-SQL with, each after its length. */
    private static final List<String> SIGNATURES = Stream.of("089f877b68b06e0b5e", "0831bf3856ad364e35")
            .map(token -> new String(HexFormat.of().parseHex(token), ISO_8859_1))
            .toList();

    /** Throws a {@link ForeignCompiler.Rejection} if the code is wrong. */
    void compile(List<ForeignCompiler.Source> sources, Map<String, byte[]> references, Path target, boolean withLines)
            throws IOException {
        Path work = cache.newDraft();
        try {
            List<String> arguments = new ArrayList<>(List.of(
                    mono.compiler().toString(),
                    "-noconfig",
                    "-warn:0",
                    "-unsafe",
                    "-codepage:utf8",
                    "-define:TRACE",
                    withLines ? "-debug+" : "-debug-",
                    withLines ? "-optimize-" : "-optimize+",
                    target.toString().endsWith(".exe") ? "-target:exe" : "-target:library",
                    "-out:" + target));
            List<String> texts = new ArrayList<>();
            for (Map.Entry<String, byte[]> reference : references.entrySet()) {
                String content = new String(reference.getValue(), ISO_8859_1);
                if (reference.getKey().matches("(?i).*\\.(dll|exe)") && ForeignCompiler.isAssembly(content)) {
                    String copy = "reference" + texts.size() + ".dll";
                    Files.writeString(work.resolve(copy), unsigned(content), ISO_8859_1);
                    arguments.add("-r:" + copy);
                    texts.add(content);
                }
            }
            for (int index = 0; index < sources.size(); index++) {
                // Stack traces show the name.
                String file = index + "/"
                        + FilenameUtils.getName(sources.get(index).name()).replaceAll("[^\\p{L}\\p{N} ._+-]", "_");
                Files.createDirectory(work.resolve(Integer.toString(index)));
                Files.write(work.resolve(file), sources.get(index).text().getBytes(UTF_8));
                arguments.add(file);
                texts.add(sources.get(index).text());
            }
            new Framework(mono).assembliesFor(texts.stream()).forEach(assembly -> arguments.add("-r:" + assembly));
            run(arguments, work, sources);
        } finally {
            FileUtils.deleteQuietly(work.toFile());
        }
    }

    /** The compiler would not take Tarn's assemblies for the signed ones that a DLL asks for, so its copy asks for no signature. */
    private static String unsigned(String assembly) {
        String changed = assembly;
        for (String signature : SIGNATURES) {
            changed = changed.replace(signature, '\0' + signature.substring(1));
        }
        return changed;
    }

    private void run(List<String> arguments, Path work, List<ForeignCompiler.Source> sources) throws IOException {
        Path log = work.resolve("log");
        Process compiler = mono.command(work, arguments)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            compiler.getOutputStream().close();
            if (Cancellation.await(compiler.onExit(), Cancellation::check).exitValue() == 0) {
                return;
            }
        } catch (ExecutionException e) {
            throw new IOException(e);
        } finally {
            compiler.destroyForcibly();
        }
        String said = new String(Files.readAllBytes(log), UTF_8);
        List<ForeignCompiler.Mistake> mistakes = ERROR.matcher(said)
                .results()
                .map(error -> error.group(1) == null
                        ? new ForeignCompiler.Mistake(Optional.empty(), 1, 1, error.group(4), error.group(5))
                        : new ForeignCompiler.Mistake(
                                Optional.of(sources.get(Integer.parseInt(error.group(1)))),
                                Integer.parseInt(error.group(2)),
                                Integer.parseInt(error.group(3)),
                                error.group(4),
                                error.group(5)))
                .toList();
        throw mistakes.isEmpty()
                ? JobFailure.user(
                        "The C# compiler failed: " + Excerpts.quote(said.strip()) + ".",
                        "Check that mcs works on this code by itself.")
                : new ForeignCompiler.Rejection(mistakes);
    }
}
