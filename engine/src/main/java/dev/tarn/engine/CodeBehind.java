package dev.tarn.engine;

import dev.tarn.core.error.JobFailure;
import dev.tarn.dotnet.build.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The texts of the files beside a U-SQL script, such as {@code job.usql.java} and {@code job.usql.cs}. */
public record CodeBehind(Optional<String> java, Optional<String> csharp) {
    public static final CodeBehind NONE = ofJava(Optional.empty());

    public static CodeBehind ofJava(Optional<String> java) {
        return new CodeBehind(java, Optional.empty());
    }

    /** Throws a {@link JobFailure} if one is there but cannot be read. */
    public static CodeBehind beside(Path script) {
        Path csharp = script.resolveSibling(script.getFileName() + ".cs");
        try {
            return new CodeBehind(
                    ScriptFiles.codeBehind(script),
                    Files.exists(csharp) ? Optional.of(SourceText.read(csharp)) : Optional.empty());
        } catch (IOException e) {
            throw JobFailure.io("read " + csharp, e, "Make it readable, or move it away from the script.");
        }
    }
}
