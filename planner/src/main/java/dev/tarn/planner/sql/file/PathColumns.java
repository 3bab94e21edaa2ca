package dev.tarn.planner.sql.file;

import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.planner.files.FoundFile;
import dev.tarn.planner.source.Partitions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The columns that come from the files' paths: one for each {@code key=value} folder, and the file's name.
 *
 * @param tableColumns the names of those of the table that the files are loaded into, if they are
 */
record PathColumns(
        Optional<Option> partitioned,
        Optional<Option> types,
        boolean infersTypes,
        Optional<String> filename,
        Optional<List<String>> tableColumns) {
    static final String FILENAME = "filename";
    static final PathColumns USUAL =
            new PathColumns(Optional.empty(), Optional.empty(), true, Optional.empty(), Optional.empty());

    static PathColumns takenFrom(OptionList options) {
        return new PathColumns(
                options.take("hive_partitioning"),
                options.take("hive_types"),
                options.flag("hive_types_autocast", true),
                options.take(FILENAME)
                        .flatMap(option -> option.value().type().kind() == Kind.STRING
                                ? Optional.of(option.text())
                                : Optional.of(FILENAME).filter(name -> option.flag())),
                Optional.empty());
    }

    /** For loading into a table, which casts the keys to its own types. */
    PathColumns forTable(List<String> columns) {
        return new PathColumns(partitioned, types, false, filename, Optional.of(columns));
    }

    /**
     * Unless the call asks for them, there are none if the files differ in their keys. A table takes those that fill its columns,
     * whatever others there are, since it would keep the nulls for good.
     */
    List<Field> keysOf(Partitions partitions) {
        if (!partitioned.map(Option::flag).orElse(true)) {
            return List.of();
        }
        Optional<FoundFile> misfit = partitions.misfit();
        if (misfit.isPresent() && tableColumns.isEmpty()) {
            partitioned.or(this::types).ifPresent(option -> {
                throw option.wrong(
                        "needs the same keys in every path, and "
                                + misfit.orElseThrow().name() + " has others than the first",
                        "Narrow the glob, or move the file.");
            });
            return List.of();
        }
        List<String> names = partitions.keys().stream().filter(this::isWanted).toList();
        List<Field> keys = new ArrayList<>();
        names.forEach(key -> keys.add(new Field(key, infersTypes ? partitions.typeOf(key) : Type.STRING)));
        types.ifPresent(option -> option.fields().forEach(given -> {
            int key = Relations.indexOf(given.name(), names, "The path", option.span());
            keys.set(key, new Field(names.get(key), given.type()));
        }));
        return keys;
    }

    private boolean isWanted(String key) {
        return tableColumns
                .map(names -> names.stream().anyMatch(key::equalsIgnoreCase))
                .orElse(true);
    }
}
