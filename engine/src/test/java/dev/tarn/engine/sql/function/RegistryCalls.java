package dev.tarn.engine.sql.function;

import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes calls of every public function of some classes, so that a new one is tested unasked.
 *
 * @param spellings DuckDB's SQL for a function that it lacks or spells otherwise, by {@code name/arity}. Any of a signature's names
 *     serves for all. An empty one leaves the function to other tests.
 * @param domains the values for a parameter. Where it gives several, the call is made with the first for each parameter, then
 *     with the second, and so on.
 */
record RegistryCalls(Map<String, String> spellings, BiFunction<SqlSignature, Field, List<Domain>> domains) {
    Stream<Call> of(Class<?>... holders) {
        return SqlLibrary.names().stream()
                .filter(name -> !name.startsWith("$"))
                .sorted()
                .flatMap(name -> SqlLibrary.overloadsOf(name).stream()
                        .filter(signature ->
                                List.of(holders).contains(signature.method().getDeclaringClass()))
                        // Only a macro can tell by which name it was called.
                        .filter(signature ->
                                signature.isMacro() || signature.names().get(0).equals(name))
                        .flatMap(signature -> callsOf(name, signature)));
    }

    private Stream<Call> callsOf(String name, SqlSignature signature) {
        List<Field> parameters = new ArrayList<>(signature.parameters());
        if (signature.isVariadic()) {
            parameters.addAll(Collections.nCopies(2, parameters.get(parameters.size() - 1)));
        }
        String sql = signature.names().stream()
                .map(alias -> spellings.get(alias + "/" + parameters.size()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(() -> plainSql(signature, parameters.size()));
        if (sql.isEmpty()) {
            return Stream.empty();
        }
        List<List<Domain>> choices = parameters.stream()
                .map(parameter -> domains.apply(signature, parameter))
                .toList();
        return IntStream.range(0, choices.stream().mapToInt(List::size).max().orElse(1))
                .mapToObj(round -> Call.of(
                        name,
                        sql,
                        choices.stream()
                                .map(choice -> choice.get(round % choice.size()))
                                .toList()));
    }

    private static String plainSql(SqlSignature signature, int arity) {
        Optional<String> symbol = signature.names().stream()
                .filter(name -> !Character.isLetter(name.charAt(0)))
                .findFirst();
        return symbol.map(operator -> arity == 1 ? operator + " $1" : "$1 " + operator + " $2")
                .orElseGet(() -> IntStream.rangeClosed(1, arity)
                        .mapToObj(place -> "$" + place)
                        .collect(
                                Collectors.joining(", ", '"' + signature.names().get(0) + "\"(", ")")));
    }
}
