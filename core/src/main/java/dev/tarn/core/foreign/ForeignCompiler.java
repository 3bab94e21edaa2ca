package dev.tarn.core.foreign;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.UserCode;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles C# for the binder. What is wrong with the machine or the settings is thrown as a {@link JobFailure}. */
public interface ForeignCompiler {
    /** The array of objects from which an expression takes its operands. */
    String OPERANDS = "__operands";

    String HOW_TO_INSTALL =
            "Install Mono, such as with apt install mono-devel or brew install mono, or name its program in TARN_MONO.";

    record Source(String name, String text) {}

    /** An assembly to compile from the sources, if there are any, and the DLLs and other files that go with it. */
    record Library(String name, List<Source> sources, Map<String, byte[]> files) {}

    /**
     * An expression, and all the files that it needs to run. The other parts are those of {@link Detail.Foreign}.
     *
     * @param type a class has as its arguments what an aggregate gives, or the columns that EXPLODE would make of it
     */
    record Compiled(Type type, String assembly, String contract, boolean splits, Map<String, byte[]> files) {}

    /** It has no source if it is in the expression. Lines and columns count from 1, and the code is such as CS0103. */
    record Mistake(Optional<Source> source, int line, int column, String code, String message) {}

    final class Rejection extends RuntimeException {
        private final transient List<Mistake> mistakes;

        public Rejection(List<Mistake> mistakes) {
            this.mistakes = mistakes;
        }

        public List<Mistake> mistakes() {
            return mistakes;
        }
    }

    /** Whether a file, with a character for each byte, has the signatures of a Windows program and of .NET's metadata. */
    static boolean isAssembly(String content) {
        return content.startsWith("MZ") && content.contains("BSJB");
    }

    boolean isInstalled();

    /** Whether .NET may have a type or a member of this name, among the namespaces. It starts no process. */
    boolean mayKnow(String name, List<String> namespaces);

    /** Whether the settings say where this assembly is. */
    boolean isDeclared(String assembly);

    /** Such an assembly, after those that it needs. */
    List<Library> declared(String assembly);

    /** Each library sees the sources before it, and all the DLLs. Throws a {@link Rejection} if the code is wrong. */
    Compiled compile(String expression, List<String> namespaces, List<Library> libraries);

    /** Works out an expression whose operands are constants. */
    Expr.Constant evaluate(Expr.Apply expression, UserCode code);

    /** See {@link UserCode#timeoutSeconds}. */
    long timeoutSeconds();
}
