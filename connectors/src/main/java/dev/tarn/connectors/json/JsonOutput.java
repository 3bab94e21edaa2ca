package dev.tarn.connectors.json;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.OutputFormat;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import java.lang.reflect.Parameter;
import java.util.Map;
import org.apache.avro.io.Encoder;

/** {@code Outputters.Json()}: one object on each line. */
public final class JsonOutput implements OutputFormat {
    @Override
    public String name() {
        return "Json";
    }

    @Override
    public Map<String, Parameter> parameters() {
        return Map.of("dateTimeFormat", Parameter.TEXT);
    }

    @Override
    public Layout layout(Format.Named format, Sink.File file) {
        return new Layout() {
            @Override
            public String extension() {
                return ".json";
            }

            @Override
            public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
                return new JsonEncoder(file.columns(), format, pieces);
            }
        };
    }
}
