package dev.tarn.executor.output;

import dev.tarn.executor.format.Connectors;
import dev.tarn.executor.format.Layout;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.TextFormat;
import dev.tarn.executor.text.TextLayout;
import dev.tarn.executor.udo.UserLayout;

public final class Layouts {
    private Layouts() {}

    /** Throws a {@link JobFailure} if the format cannot write these columns as its arguments say. */
    public static Layout of(Sink.File file) {
        if (file.format() instanceof Format.Custom custom) {
            return new UserLayout(custom.instance(), file.columns());
        }
        return file.format() instanceof Format.Named format
                ? Connectors.output(format).layout(format, file)
                : new TextLayout((TextFormat) file.format(), file);
    }

    /** Whether the rows must be measured, for {@link Sink.File#digits}, before any is written. */
    public static boolean needsDigits(Sink.File file) {
        return file.format() instanceof Format.Named format
                && file.columns().stream().anyMatch(column -> column.type().holdsDecimals())
                && Connectors.output(format).needsDigits(format, file.columns());
    }
}
