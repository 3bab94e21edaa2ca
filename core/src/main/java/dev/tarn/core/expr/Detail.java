package dev.tarn.core.expr;

import dev.tarn.core.type.Type;
import java.util.List;

/** What an operation names besides its operands. */
public sealed interface Detail {
    Detail NONE = new None();

    record None() implements Detail {}

    /** A member of the library, with the types that it is declared with. The receiver is not among its parameters. */
    record LibraryMember(Type owner, String name, List<Type> parameters, Type result) implements Detail {
        public LibraryMember {
            parameters = List.copyOf(parameters);
        }
    }

    /** A kernel of the SQL library, by the text of its signature, and the time zone in which it is called. */
    record Function(String signature, String zone) implements Detail {}

    /** A method or constructor of a script's own class, with the simple names of its parameters' Java classes. */
    record UserMember(String owner, String name, List<String> parameters) implements Detail {
        public static final String CONSTRUCTOR = "new";

        public UserMember {
            parameters = List.copyOf(parameters);
        }

        /** Such as {@code Names.initials(String, int)}. */
        public String declaration() {
            return owner + "." + name + "(" + String.join(", ", parameters) + ")";
        }

        /** A call as a script would spell it. */
        public String spell(List<String> arguments) {
            return (name.equals(CONSTRUCTOR) ? "new " + owner : owner + "." + name) + "(" + String.join(", ", arguments)
                    + ")";
        }
    }

    /**
     * A whole expression that another runtime has compiled, and works out for a batch at a time.
     *
     * @param assembly which of the job's has it
     * @param text as the script has it
     * @param contract the base class of the operator that it makes, such as {@code IReducer}, or empty
     * @param splits whether it makes an extractor that can read a range of a file
     */
    record Foreign(String assembly, String text, String contract, boolean splits) implements Detail {}

    /** The name has no namespace. */
    record ExceptionType(String name) implements Detail {}
}
