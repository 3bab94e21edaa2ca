package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlParser;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds views, table types and routines from the parse tree. */
final class Definitions {
    private Definitions() {}

    static Definition of(UsqlParser.DefinitionContext definition) {
        if (definition.query() != null) {
            return new Definition.View(Queries.of(definition.query()));
        }
        if (definition.tableType() != null) {
            return tableType(definition.tableType());
        }
        return new Definition.Routine(
                definition.parameters() == null
                        ? List.of()
                        : definition.parameters().parameter().stream()
                                .map(Definitions::parameter)
                                .toList(),
                definition.result().stream().map(Definitions::result).toList(),
                Statements.of(definition.body().terminated()));
    }

    private static Definition.Parameter parameter(UsqlParser.ParameterContext parameter) {
        Optional<TypeName> localType = Optional.ofNullable(parameter.localType)
                .map(variable -> new TypeName(variable.getText(), List.of(), false, Spans.of(variable)));
        return new Definition.Parameter(
                Names.of(parameter),
                localType.or(() -> Names.optionalType(parameter.type())),
                Optional.ofNullable(parameter.tableType()).map(Definitions::tableType),
                Optional.ofNullable(parameter.expression()).map(Expressions::of));
    }

    private static Definition.Result result(UsqlParser.ResultContext result) {
        return new Definition.Result(
                Names.of(result),
                Optional.ofNullable(result.objectName()).map(Names::object),
                Optional.ofNullable(result.tableType()).map(Definitions::tableType));
    }

    private static Definition.TableType tableType(UsqlParser.TableTypeContext type) {
        return new Definition.TableType(columns(type.columns()));
    }

    static List<Source.Column> columns(UsqlParser.ColumnsContext columns) {
        return IntStream.range(0, columns.name().size())
                .mapToObj(index -> column(columns.name(index), columns.type(index)))
                .toList();
    }

    static Source.Column column(UsqlParser.NameContext name, UsqlParser.@Nullable TypeContext type) {
        return new Source.Column(Names.of(name), Names.optionalType(type));
    }
}
