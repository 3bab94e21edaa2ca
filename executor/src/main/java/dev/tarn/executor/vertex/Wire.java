package dev.tarn.executor.vertex;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TableEntry;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import java.io.IOException;
import java.util.List;

/** Vertices and their results as JSON, for hosts that run them in another process. Only plan records can be named. */
public final class Wire {
    private static final JsonMapper MAPPER = mapper();

    private Wire() {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    private interface Tagged {}

    /** A script's own limits already bound its jars and its nesting. */
    private static JsonMapper mapper() {
        JsonMapper.Builder builder = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxStringLength(Integer.MAX_VALUE)
                                .maxNestingDepth(Integer.MAX_VALUE)
                                .build())
                        .streamWriteConstraints(StreamWriteConstraints.builder()
                                .maxNestingDepth(Integer.MAX_VALUE)
                                .build())
                        .build())
                .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);
        for (Class<?> family : List.of(
                Plan.class,
                Plan.Step.class,
                Plan.Broadcasting.class,
                Plan.Join.class,
                Expr.class,
                Detail.class,
                Sink.class,
                Sink.Output.class,
                VertexInput.class,
                InputFile.Entry.class,
                TableEntry.Deletes.class,
                Format.class)) {
            builder.addMixIn(family, Tagged.class).registerSubtypes(family.getPermittedSubclasses());
        }
        return builder.addModule(new SimpleModule()
                        .addSerializer(Bytes.class, new JsonSerializer<>() {
                            @Override
                            public void serialize(Bytes bytes, JsonGenerator out, SerializerProvider unused)
                                    throws IOException {
                                out.writeBinary(bytes.array(), 0, bytes.length());
                            }
                        })
                        .addDeserializer(Bytes.class, new JsonDeserializer<>() {
                            @Override
                            public Bytes deserialize(JsonParser in, DeserializationContext unused) throws IOException {
                                return new Bytes(0).append(in.getBinaryValue());
                            }
                        }))
                .build();
    }

    public static byte[] encode(Record message) throws IOException {
        return MAPPER.writeValueAsBytes(message);
    }

    public static <T extends Record> T decode(byte[] json, Class<T> type) throws IOException {
        return MAPPER.readValue(json, type);
    }
}
