package dev.tarn.connectors.file;

import dev.tarn.connectors.inference.DeclaredColumns;
import dev.tarn.connectors.inference.TextInference;
import dev.tarn.connectors.store.Store;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.Samples;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.FileSample;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;

/** The one way in which Tarn learns how files are to be read, whatever their format, their number and their store. */
public record SchemaInference(Store store, Workspace workspace) {
    private static final int MOST_FILES_SAMPLED = 6;
    private static final int TELLING_BYTES = 64;
    private static final Pattern TEXT_NAME = Pattern.compile(".*\\.[ctp]sv");

    /** From the starts of a few files. The result has assumptions unless that was all there is. */
    public InferredSchema fromSample(InferenceRequest request, List<InputFile> files) {
        return fromSample(formatOf(request, files.get(0)), request, files);
    }

    public InferredSchema fromAll(InferenceRequest request, List<InputFile> files) {
        return fromAll(formatOf(request, files.get(0)), request, files);
    }

    /** For a set, from just one of its files, if their format declares its columns. Its reader checks the others. */
    public Optional<InferredSchema> fromDeclared(InferenceRequest request, InputFile file) {
        return !request.reading().silent()
                        && formatOf(request, file) instanceof Format.Named named
                        && Connectors.input(named).declaresColumns()
                ? Optional.of(infer(named, request, new Sample(this, List.of(file), false, false)))
                : Optional.empty();
    }

    /** From a sample, if the reader of their format would notice where that misled. */
    public InferredSchema forJob(InferenceRequest request, List<InputFile> files) {
        Format format = formatOf(request, files.get(0));
        boolean isChecked = !request.reading().silent()
                && !(format instanceof Format.Named named
                        && Connectors.input(named).holdsTables());
        if (!isChecked) {
            return fromAll(format, request, files);
        }
        InferredSchema sampled = fromSample(format, request, files);
        Assumptions assumptions = sampled.reading().assumptions();
        return assumptions != null && assumptions.awaitsProof() ? fromAll(format, request, files) : sampled;
    }

    private InferredSchema fromSample(Format format, InferenceRequest request, List<InputFile> files) {
        List<InputFile> some = Samples.evenlySpaced(files, MOST_FILES_SAMPLED);
        InferredSchema schema = infer(format, request, new Sample(this, some, some.size() == files.size(), false));
        return schema.columns().isEmpty() && !schema.isComplete() ? fromAll(format, request, files) : schema;
    }

    private InferredSchema fromAll(Format format, InferenceRequest request, List<InputFile> files) {
        return infer(format, request, new Sample(this, files, true, true));
    }

    private static InferredSchema infer(Format format, InferenceRequest request, Sample sample) {
        return format instanceof Format.Named named
                ? Connectors.input(named).infer(named, request, sample)
                : TextInference.of(request, (TextFormat) format, sample);
    }

    /** The format that a file's name says, if it says any but text. */
    public static Optional<InputFormat> formatNamedBy(String fileName) {
        String name = plainName(fileName);
        return TEXT_NAME.matcher(name).matches()
                ? Optional.empty()
                : Connectors.inputs().stream()
                        .filter(format -> format.extensions().stream().anyMatch(name::endsWith))
                        .findFirst();
    }

    private static String plainName(String fileName) {
        return Compression.of(fileName).removeFrom(fileName).toLowerCase(Locale.ROOT);
    }

    private Format formatOf(InferenceRequest request, InputFile first) {
        if (request.isFormatGiven()) {
            return request.format();
        }
        return formatNamedBy(first.name())
                .or(() ->
                        TEXT_NAME.matcher(plainName(first.name())).matches() ? Optional.empty() : formatShownBy(first))
                .<Format>map(format -> {
                    var plain = new Format.Named(format.name(), Map.of());
                    Format.Named named = request.format().isForSql()
                            ? plain.forSql(request.format().zone())
                            : plain;
                    String culture = TextFormat.cultureUnder(request.reading().culture());
                    return culture.isEmpty() ? named : named.withDefault("culture", culture);
                })
                .orElse(request.format());
    }

    private Optional<InputFormat> formatShownBy(InputFile file) {
        byte[] start = open(file, source -> {
            try (InputStream in = source.openStart()) {
                return in.readNBytes(TELLING_BYTES);
            }
        });
        return Connectors.inputs().stream()
                .filter(format -> format.recognises(start))
                .findFirst();
    }

    private <T> T open(InputFile file, IOFunction<FileSource, T> action) {
        try (Workspace scope = workspace.nested()) {
            return action.apply(new StoredSource(file, store, scope));
        } catch (IOException e) {
            throw UnreadableFile.failure(file, e);
        }
    }

    private record Sample(SchemaInference inference, List<InputFile> files, boolean hasAllFiles, boolean wantsAllRows)
            implements FileSample {
        @Override
        public void forEach(IOConsumer<FileSource> action) {
            files.forEach(file -> inference.open(file, source -> {
                action.accept(source);
                return file;
            }));
        }

        @Override
        public int size() {
            return files.size();
        }
    }

    /** Of a file whose format declares its columns, whether those that were inferred from others hold them all. */
    boolean foretells(Plan.Extract plan, InputFile file) {
        return DeclaredColumns.areCoveredBy(
                fromAll(new InferenceRequest(plan.format(), true, ReadOptions.STRICT, Set.of()), List.of(file))
                        .columns(),
                plan);
    }
}
