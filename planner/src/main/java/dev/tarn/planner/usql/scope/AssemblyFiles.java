package dev.tarn.planner.usql.scope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.core.type.Kind;
import dev.tarn.core.usercode.UserClasses;
import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.Expression;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FilenameUtils;

/** Reads what CREATE ASSEMBLY names. The catalog keeps no file's name, so a DLL and the files beside it are zipped into one. */
final class AssemblyFiles {
    /** Of every entry in such a zip. No jar has it, since no package can. */
    private static final String FOLDER = ".net/";

    private AssemblyFiles() {}

    static List<byte[]> read(CatalogStatement.CreateAssembly statement, Bindings bindings) {
        List<Expression> files = statement.files();
        byte[] first = contentOf(files.get(0), bindings);
        if (!isDll(first)) {
            return files.stream()
                    .map(file -> jar(file.equals(files.get(0)) ? first : contentOf(file, bindings), file.span()))
                    .toList();
        }
        Map<String, byte[]> entries = new TreeMap<>();
        entries.put(statement.name().last().replaceAll("[^\\w.-]", "_") + ".dll", first);
        files.stream()
                .skip(1)
                .forEach(file ->
                        entries.put(bindings.paths().file(file).location().name(), contentOf(file, bindings)));
        return List.of(zip(entries));
    }

    private static byte[] contentOf(Expression file, Bindings bindings) {
        if (bindings.constants().typed(file).type().kind() != Kind.STRING) {
            throw new ScriptError(
                    file.span(),
                    "An assembly comes from a file.",
                    "Give its path, or name it under [assemblies] in tarn.toml.");
        }
        return bindings.paths().bytes(file);
    }

    private static boolean isDll(byte[] content) {
        return ForeignCompiler.isAssembly(new String(content, ISO_8859_1));
    }

    private static byte[] jar(byte[] content, Span span) {
        if (Sites.blame(span, () -> UserClasses.entriesOf(content)).isEmpty()) {
            throw new ScriptError(
                    span, "This file is not a jar or a .NET assembly.", "For other files, use DEPLOY RESOURCE.");
        }
        return content;
    }

    private static byte[] zip(Map<String, byte[]> entries) {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(FOLDER + entry.getKey()));
                zip.write(entry.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The DLL and its files by their names, or none for a jar. */
    static Map<String, byte[]> dotNetFilesOf(byte[] stored) {
        int firstName = 30;
        boolean isOurs = stored.length > firstName + FOLDER.length()
                && new String(stored, firstName, FOLDER.length(), ISO_8859_1).equals(FOLDER);
        Map<String, byte[]> files = new TreeMap<>();
        if (isOurs) {
            UserClasses.entriesOf(stored).forEach((name, content) -> files.put(FilenameUtils.getName(name), content));
        }
        return files;
    }
}
