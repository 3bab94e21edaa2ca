package dev.tarn.dotnet.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.dotnet.host.Mono;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The assemblies that come with Mono, or that the system has added to it. */
record Framework(Mono mono) {
    static final String JSON = "Newtonsoft.Json";

    private static final List<String> ALWAYS =
            List.of("System", "System.Core", "System.Data", "System.Xml", "Microsoft.CSharp");
    private static final Pattern DOTTED_NAME = Pattern.compile("\\b(?:System|Microsoft)(?:\\.\\w+){1,6}");

    /** The usual ones, and any that a name in the texts starts with, since code-behind has no project to list them. */
    List<Path> assembliesFor(Stream<String> texts) throws IOException {
        Set<String> names = Stream.concat(
                        ALWAYS.stream(),
                        texts.flatMap(text -> DOTTED_NAME
                                        .matcher(text.replace("@", ""))
                                        .results())
                                .map(MatchResult::group))
                .flatMap(name -> Stream.iterate(
                        name, part -> !part.isEmpty(), part -> part.substring(0, Math.max(0, part.lastIndexOf('.')))))
                .map(name -> name.toLowerCase(Locale.ROOT) + ".dll")
                .collect(Collectors.toSet());
        return BuildCache.list(mono.framework()).stream()
                .filter(file ->
                        names.contains(file.getFileName().toString().toLowerCase(Locale.ROOT)) && Files.exists(file))
                .toList();
    }

    /** An assembly's metadata has each of its names with a zero after it. */
    boolean mayKnow(String dottedName, List<String> namespaces) throws IOException {
        String name = dottedName.substring(dottedName.lastIndexOf('.') + 1);
        List<Path> assemblies = new ArrayList<>(List.of(mono.framework().resolve("mscorlib.dll")));
        assemblies.addAll(assembliesFor(Stream.concat(namespaces.stream(), Stream.of(dottedName))));
        json().ifPresent(assemblies::add);
        for (Path assembly : assemblies) {
            String metadata = Files.readString(assembly, ISO_8859_1);
            if (metadata.contains(name + '\0') || metadata.contains(name + '`')) {
                return true;
            }
        }
        return false;
    }

    Optional<Path> json() throws IOException {
        Path versions = mono.framework().resolveSibling("gac").resolve(JSON);
        return Files.isDirectory(versions)
                ? BuildCache.list(versions).stream()
                        .map(version -> version.resolve(JSON + ".dll"))
                        .filter(Files::exists)
                        .max(Comparator.naturalOrder())
                : Optional.empty();
    }

    /** It changes when Mono does. */
    String identity() throws IOException {
        return mono.compiler() + " " + Files.size(mono.compiler()) + " " + Files.getLastModifiedTime(mono.compiler());
    }
}
