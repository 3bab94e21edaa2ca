package dev.tarn.connectors.inference;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.connectors.values.Converter;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;

/** A binary format whose files start with a signature, declare their columns, and can be split. */
public abstract class SelfDescribingInput implements InputFormat {
    private final String signature;

    protected SelfDescribingInput(String signature) {
        this.signature = signature;
    }

    /** In the types of the format's language. */
    protected abstract List<Field> columnsOf(FileSource source, Format.Named format) throws IOException;

    @Override
    public final Map<String, Parameter> parameters() {
        return Converter.SPELLINGS;
    }

    @Override
    public final boolean splits() {
        return true;
    }

    @Override
    public final boolean recognises(byte[] start) {
        return new String(start, ISO_8859_1).startsWith(signature);
    }

    @Override
    public final boolean declaresColumns() {
        return true;
    }

    @Override
    public final InferredSchema infer(Format.Named given, InferenceRequest request, FileSample files) {
        return DeclaredColumns.of(given, request.reading(), files, source -> columnsOf(source, given));
    }
}
