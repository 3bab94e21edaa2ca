package dev.tarn.connectors.output;

import dev.tarn.connectors.custom.UserLayout;
import dev.tarn.connectors.text.TextLayout;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.foreign.ForeignRuntime;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.Layout;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.usercode.Instantiator;

public final class Layouts {
    private Layouts() {}

    public static Layout of(Sink.File file, Instantiator instantiator) {
        if (file.format() instanceof Format.Custom custom) {
            return custom.instance().isForeign()
                    ? ForeignRuntime.installed().layout(custom.instance(), file.columns())
                    : new UserLayout(custom.instance(), file.columns(), instantiator);
        }
        return file.format() instanceof Format.Named format
                ? Connectors.output(format).layout(format, file)
                : new TextLayout((TextFormat) file.format(), file);
    }
}
