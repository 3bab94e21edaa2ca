package dev.tarn.core.format;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.plan.Sink;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The formats on the class path. None is loaded until a script needs one that is not text. */
public final class Connectors {
    private static final List<InputFormat> INPUTS = load(InputFormat.class);
    private static final List<OutputFormat> OUTPUTS = load(OutputFormat.class);

    private Connectors() {}

    private static <T extends Connector> List<T> load(Class<T> service) {
        return ServiceLoader.load(service, Connectors.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    public static List<InputFormat> inputs() {
        return INPUTS;
    }

    public static List<OutputFormat> outputs() {
        return OUTPUTS;
    }

    public static DatabaseOutput databases() {
        return (DatabaseOutput) named(OUTPUTS, DatabaseFormat.NAME).orElseThrow();
    }

    public static InputFormat input(Format.Named format) {
        return named(INPUTS, format.name()).orElseThrow();
    }

    public static OutputFormat output(Format.Named format) {
        return named(OUTPUTS, format.name()).orElseThrow();
    }

    /** Throws a {@link JobFailure} if the format cannot write these columns as its arguments say. */
    public static Sink.File checked(Sink.File file) {
        if (file.format() instanceof Format.Named format) {
            output(format).layout(format, file);
        }
        return file;
    }

    /** Whether the rows must be measured, for {@link Sink.File#digits}, before any is written. */
    public static boolean needsDigits(Sink.File file) {
        return file.format() instanceof Format.Named format
                && file.columns().stream().anyMatch(column -> column.type().holdsDecimals())
                && output(format).needsDigits(format, file.columns());
    }

    public static <T extends Connector> Optional<T> named(List<T> connectors, String name) {
        return connectors.stream()
                .filter(connector -> connector.name().equals(name))
                .findFirst();
    }
}
