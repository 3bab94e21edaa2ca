package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlBaseVisitor;
import dev.tarn.parser.grammar.UsqlParser;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Builds statements from the parse tree. */
final class Statements extends UsqlBaseVisitor<Statement> {
    private static final Statements BUILDER = new Statements();

    private Statements() {}

    static List<Statement> of(List<UsqlParser.TerminatedContext> statements) {
        return statements.stream()
                .map(UsqlParser.TerminatedContext::statement)
                .filter(Objects::nonNull)
                .map(BUILDER::visit)
                .toList();
    }

    @Override
    public Statement visitDeclare(UsqlParser.DeclareContext declare) {
        Statement.Mode mode = declare.external != null
                ? Statement.Mode.EXTERNAL
                : declare.constant != null ? Statement.Mode.CONST : Statement.Mode.PLAIN;
        return new Statement.Declare(
                Names.of(declare.VARIABLE().getSymbol()),
                mode,
                Names.optionalType(declare.type()),
                Expressions.of(declare.expression()));
    }

    @Override
    public Statement visitAssign(UsqlParser.AssignContext assign) {
        return new Statement.Assign(Names.of(assign.VARIABLE().getSymbol()), Queries.of(assign.query()));
    }

    @Override
    public Statement visitOutput(UsqlParser.OutputContext output) {
        return new Statement.Output(
                Queries.of(output.rowset()),
                Expressions.of(output.expression(0)),
                Queries.order(output.orderBy(), output.fetch()),
                Expressions.of(output.format().expression()),
                Optional.ofNullable(output.expiry).map(Spans::of),
                Spans.of(output));
    }

    @Override
    public Statement visitChoice(UsqlParser.ChoiceContext choice) {
        return new Statement.If(
                choice.branch().stream()
                        .map(branch ->
                                new Statement.Branch(Expressions.of(branch.expression()), of(branch.terminated())))
                        .toList(),
                of(choice.terminated()));
    }

    @Override
    public Statement visitRaise(UsqlParser.RaiseContext raise) {
        return new Statement.Raise(raise.error != null, Expressions.of(raise.expression()), Spans.of(raise));
    }

    @Override
    public Statement visitAssertion(UsqlParser.AssertionContext assertion) {
        return new Statement.Assert(
                Expressions.of(assertion.condition),
                Optional.ofNullable(assertion.rowset()).map(Queries::of),
                Optional.ofNullable(assertion.message).map(Expressions::of));
    }

    @Override
    public Statement visitSetting(UsqlParser.SettingContext setting) {
        return new Statement.Setting(
                Names.of(setting.SYSTEM_VARIABLE().getSymbol()), Expressions.of(setting.expression()));
    }

    @Override
    public Statement visitUsing(UsqlParser.UsingContext using) {
        return new Statement.Using(
                Names.optional(using.name()), Names.type(using.type()).name());
    }

    @Override
    public Statement visitAssemblyReference(UsqlParser.AssemblyReferenceContext reference) {
        return reference(reference.objectName(), reference.system != null);
    }

    static Statement reference(UsqlParser.ObjectNameContext assembly, boolean system) {
        return system
                ? new Statement.Using(Optional.empty(), Names.textOf(assembly))
                : new Statement.Reference(Names.object(assembly));
    }

    @Override
    public Statement visitCatalog(UsqlParser.CatalogContext catalog) {
        return CatalogStatements.BUILDER.visit(catalog.catalogStatement());
    }
}
