package dev.tarn.dotnet.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.foreign.ForeignCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads an assembly that the settings name: a DLL, a project, or a folder that has a project or else only sources. */
final class Projects {
    private static final Set<String> BUILD_FOLDERS = Set.of("bin", "obj");

    private final Set<Path> seen = new HashSet<>();
    private final List<ForeignCompiler.Library> libraries = new ArrayList<>();

    private Projects() {}

    /** It comes after the projects that it refers to. */
    static List<ForeignCompiler.Library> read(String name, Path path) throws IOException {
        var projects = new Projects();
        if (Files.isDirectory(path)) {
            projects.addFolder(name, path);
        } else if (hasExtension(path, "csproj")) {
            projects.addProject(path);
        } else if (hasExtension(path, "cs")) {
            projects.add(name, List.of(path), List.of());
        } else if (ForeignCompiler.isAssembly(Files.readString(path, ISO_8859_1))) {
            projects.add(name, List.of(), List.of(path));
        } else {
            throw new IOException("it is neither a .NET assembly, a project nor C#");
        }
        return projects.libraries;
    }

    private static boolean hasExtension(Path file, String extension) {
        return FilenameUtils.getExtension(file.toString()).equalsIgnoreCase(extension);
    }

    private void addFolder(String name, Path folder) throws IOException {
        List<Path> files = BuildCache.list(folder);
        List<Path> projects =
                files.stream().filter(file -> hasExtension(file, "csproj")).toList();
        if (projects.size() == 1) {
            addProject(projects.get(0));
        } else {
            add(
                    name,
                    sourcesUnder(folder),
                    files.stream().filter(file -> hasExtension(file, "dll")).toList());
        }
    }

    private static List<Path> sourcesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
            Path top = folder.toRealPath();
            return files.filter(file -> hasExtension(file, "cs")
                            && Files.isRegularFile(file)
                            && !BUILD_FOLDERS.contains(
                                    top.relativize(file).getName(0).toString()))
                    .sorted()
                    .toList();
        }
    }

    /** A project that lists no sources has all under its folder, as in the newer format. A DLL that was never restored is passed over. */
    private void addProject(Path file) throws IOException {
        if (!seen.add(file.toRealPath())) {
            return;
        }
        Document project = parse(file);
        Path folder = file.toAbsolutePath().resolveSibling("");
        for (String other : values(project, "ProjectReference")) {
            addProject(locate(folder, other));
        }
        List<String> listed = values(project, "Compile");
        boolean takesAll = project.getDocumentElement().hasAttribute("Sdk")
                || listed.stream().anyMatch(source -> source.contains("*"));
        List<Path> sources = new ArrayList<>(takesAll ? sourcesUnder(folder) : List.of());
        for (String source : listed) {
            if (!source.contains("*")) {
                sources.add(locate(folder, source));
            }
        }
        List<Path> dlls = new ArrayList<>();
        for (String hint : values(project, "HintPath")) {
            dlls.add(locate(folder, hint));
        }
        add(
                values(project, "AssemblyName").stream().findFirst().orElse(FilenameUtils.getBaseName(file.toString())),
                sources.stream().distinct().toList(),
                dlls.stream().filter(Files::isRegularFile).toList());
    }

    private static Document parse(Path project) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return parser.parse(project.toFile());
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(project.getFileName() + " is not a project: " + e.getMessage(), e);
        }
    }

    /** What the elements of this name include, or else their texts. */
    private static List<String> values(Document project, String name) {
        NodeList elements = project.getElementsByTagName(name);
        return IntStream.range(0, elements.getLength())
                .mapToObj(index -> (Element) elements.item(index))
                .map(element -> name.matches("HintPath|AssemblyName")
                        ? element.getTextContent().strip()
                        : element.getAttribute("Include"))
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** The path was written on Windows, where case does not matter. */
    private static Path locate(Path folder, String path) throws IOException {
        Path found = folder;
        for (String part : StringUtils.split(path, "\\/")) {
            Path exact = found.resolve(part);
            found = Files.exists(exact) || !Files.isDirectory(found)
                    ? exact
                    : BuildCache.list(found).stream()
                            .filter(file -> file.getFileName().toString().equalsIgnoreCase(part))
                            .findFirst()
                            .orElse(exact);
        }
        return found.normalize();
    }

    private void add(String name, List<Path> sourceFiles, List<Path> dlls) throws IOException {
        if (sourceFiles.isEmpty() && dlls.isEmpty()) {
            throw new IOException("it has no .cs file");
        }
        List<ForeignCompiler.Source> sources = new ArrayList<>();
        for (Path file : sourceFiles) {
            if (!Files.exists(file)) {
                throw new IOException("its file " + file + " is missing");
            }
            sources.add(new ForeignCompiler.Source(file.toString(), SourceText.read(file)));
        }
        Map<String, byte[]> files = new TreeMap<>();
        for (Path dll : dlls) {
            files.put(dll.getFileName().toString(), Files.readAllBytes(dll));
        }
        libraries.add(new ForeignCompiler.Library(name, sources, files));
    }
}
