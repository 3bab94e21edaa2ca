package dev.tarn.planner.sql.file;

import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a call says of its files' columns: all of them with their types, or some names, or some types. */
record GivenColumns(
        Optional<Option> all,
        Optional<Option> names,
        Optional<Option> types,
        boolean allText,
        Optional<LoadedColumns> table) {
    static final GivenColumns NONE =
            new GivenColumns(Optional.empty(), Optional.empty(), Optional.empty(), false, Optional.empty());

    static GivenColumns of(LoadedColumns table) {
        return new GivenColumns(Optional.empty(), Optional.empty(), Optional.empty(), false, Optional.of(table));
    }

    static GivenColumns takenFrom(OptionList options) {
        var declared = new GivenColumns(
                options.take("columns"),
                options.take("names", "column_names"),
                options.take("types", "dtypes", "column_types"),
                options.flag("all_varchar", false),
                Optional.empty());
        declared.all.flatMap(all -> declared.names.or(declared::types)).ifPresent(option -> {
            throw option.wrong("says what columns already does", "Remove one of them.");
        });
        return declared;
    }

    /** Those to read if no file is looked at. Empty if the call does not give them all. */
    Optional<List<Field>> complete() {
        return all.map(Option::fields).or(() -> table.map(LoadedColumns::columns));
    }

    /** The columns that were found, with the names and types that the call gives them. */
    List<Field> over(List<Field> found) {
        if (all.isPresent()) {
            List<Field> columns = all.orElseThrow().fields();
            if (columns.size() != found.size()) {
                throw all.orElseThrow()
                        .wrong(
                                "has " + columns.size() + " columns, and the files have " + found.size(),
                                "Give them all, or only some with types = {'name': 'TYPE'}.");
            }
            return columns;
        }
        List<String> shown = new ArrayList<>(found.stream().map(Field::name).toList());
        List<Type> chosen = new ArrayList<>(found.stream()
                .map(column -> allText ? Type.STRING : column.type())
                .toList());
        names.ifPresent(option -> Collections.copy(
                shown, leading(option, found).stream().map(Option::text).toList()));
        types.ifPresent(option -> {
            if (option.isStruct()) {
                option.fields()
                        .forEach(column -> chosen.set(
                                Relations.indexOf(column.name(), shown, "The file", option.span()), column.type()));
            } else {
                Collections.copy(
                        chosen,
                        leading(option, found).stream().map(Option::type).toList());
            }
        });
        return IntStream.range(0, found.size())
                .mapToObj(column -> new Field(shown.get(column), chosen.get(column)))
                .toList();
    }

    /** Those that the call gives to the files' fields in turn, whatever a header calls them. */
    List<String> namesByPosition() {
        return complete()
                .filter(columns -> table.map(LoadedColumns::areListed).orElse(true))
                .map(columns -> columns.stream().map(Field::name).toList())
                .or(() -> names.map(Option::texts))
                .orElse(List.of());
    }

    boolean givesTypeOf(int column, String name) {
        return all.isPresent()
                || allText
                || table.isPresent()
                || types.filter(option -> option.isStruct()
                                ? option.members().keySet().stream().anyMatch(name::equalsIgnoreCase)
                                : column < option.elements().size())
                        .isPresent();
    }

    private static List<Option> leading(Option list, List<Field> found) {
        List<Option> elements = list.elements();
        if (elements.size() > found.size()) {
            throw list.wrong(
                    "has " + elements.size() + " entries for " + found.size() + " columns",
                    "Give at most one for each.");
        }
        return elements;
    }
}
