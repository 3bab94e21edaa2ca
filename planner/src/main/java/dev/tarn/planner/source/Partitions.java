package dev.tarn.planner.source;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.PathValues;
import dev.tarn.core.store.Location;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.files.FoundFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The columns that {@code key=value} folders give to the files below them, as Hive names them and DuckDB types them. */
public final class Partitions {
    private static final Pattern FOLDER = Pattern.compile("([^=?\n]+)=([^=?\n]*)");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d*");
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?");
    private static final Pattern MOMENT = Pattern.compile(DAY + "[ T]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?");

    private final List<FoundFile> files;
    private final List<Map<String, String>> texts;
    private final Binder binder;
    private final ConstantEvaluator constants;

    public Partitions(List<FoundFile> files, Binder binder, ConstantEvaluator constants) {
        this.files = files;
        this.binder = binder;
        this.constants = constants;
        texts = files.stream().map(file -> textsIn(file.name())).toList();
    }

    /** As they are written. Of two folders with one key, the outer counts. */
    private static Map<String, String> textsIn(String path) {
        Map<String, String> texts = new TreeMap<>();
        List<String> steps = List.of(path.split("[/\\\\]", -1));
        for (String folder : steps.subList(0, steps.size() - 1)) {
            Matcher partition = FOLDER.matcher(folder);
            if (partition.matches()) {
                texts.putIfAbsent(Location.decode(partition.group(1)), partition.group(2));
            }
        }
        return texts;
    }

    /** Those that any file has, in the order of their names. */
    public List<String> keys() {
        return texts.stream()
                .flatMap(ofFile -> ofFile.keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** A file that has other keys than the first. */
    public Optional<FoundFile> misfit() {
        return IntStream.range(0, files.size())
                .filter(file -> !texts.get(file).keySet().equals(texts.get(0).keySet()))
                .mapToObj(files::get)
                .findFirst();
    }

    /** The number of the first file with the most values that are among these texts. */
    public int likeliestFile(Set<String> mentioned) {
        return IntStream.range(0, files.size())
                .boxed()
                .max(Comparator.comparingLong(file -> texts.get(file).values().stream()
                        .filter(mentioned::contains)
                        .count()))
                .orElseThrow();
    }

    /** A date, a time or a whole number if every value is one, and otherwise text. */
    public Type typeOf(String key) {
        List<Type> types = texts.stream()
                .map(ofFile -> requireNonNull(ofFile.get(key)))
                .distinct()
                .filter(text -> !isNull(text, Type.LONG))
                .map(text -> typeOfValue(Location.decode(text)))
                .distinct()
                .toList();
        return (types.size() == 1 ? types.get(0) : Type.STRING).orNull();
    }

    private Type typeOfValue(String text) {
        Type likely = WHOLE_NUMBER.matcher(text).matches()
                ? Type.LONG
                : DAY.matcher(text).matches()
                        ? Type.DATE
                        : MOMENT.matcher(text).matches() ? Type.TIMESTAMP : Type.STRING;
        return constants
                        .tryEvaluate(binder.cast(Expr.Constant.of(text), likely))
                        .isPresent()
                ? likely
                : Type.STRING;
    }

    private static boolean isNull(String text, Type type) {
        return text.equals(PathValues.NULL) || (text.equalsIgnoreCase("NULL") && type.kind() != Kind.STRING);
    }

    /** One for each file. Throws a {@link JobFailure} that names a file whose path has none of that type. */
    public List<Expr.Constant> valuesOf(String key, Type type) {
        Map<String, Expr.Constant> known = new HashMap<>();
        List<Expr.Constant> values = new ArrayList<>();
        for (FoundFile file : files) {
            String text = texts.get(values.size()).get(key);
            if (text == null) {
                throw JobFailure.user(
                        file.name() + " is in no folder " + key + "=….", "Move the file, or leave it out.");
            }
            values.add(known.computeIfAbsent(text, unused -> valueOf(text, new Field(key, type), file)));
        }
        return values;
    }

    private Expr.Constant valueOf(String text, Field column, FoundFile file) {
        Type type = column.type();
        String plain = text.equals(PathValues.EMPTY) ? "" : Location.decode(text);
        if (isNull(text, type) || (plain.isEmpty() && type.kind() != Kind.STRING)) {
            return Expr.Constant.nullOf(type);
        }
        return constants
                .tryEvaluate(binder.cast(Expr.Constant.of(plain), type))
                .orElseThrow(() -> JobFailure.user(
                        "In the path of " + file.name() + ", " + Excerpts.quote(plain) + " for the column '"
                                + column.name() + "' cannot be cast to " + SqlTypes.nameOf(type) + ".",
                        "Move the file, or give the column another type."))
                .as(type);
    }

    /** The files with the values of their virtual columns, of which each list has one for every file. */
    public static List<InputFile> withValues(List<InputFile> files, List<List<Expr.Constant>> columns) {
        return IntStream.range(0, files.size())
                .mapToObj(file -> files.get(file)
                        .withValues(
                                columns.stream().map(values -> values.get(file)).toList()))
                .toList();
    }
}
