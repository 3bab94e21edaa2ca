package dev.tarn.core.arrow;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.OutputFormat;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import java.util.List;
import java.util.Map;

/** Arrow's IPC stream: the schema, a record batch in each piece, and the mark of the end. */
public final class ArrowOutput implements OutputFormat {
    public static final Format.Named FORMAT = new Format.Named("Arrow", Map.of());

    @Override
    public String name() {
        return FORMAT.name();
    }

    @Override
    public boolean needsDigits(Format.Named format, List<Field> columns) {
        return true;
    }

    @Override
    public Layout layout(Format.Named format, Sink.File file) {
        return new ArrowLayout(file);
    }
}
