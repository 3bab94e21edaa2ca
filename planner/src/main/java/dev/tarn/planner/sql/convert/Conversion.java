package dev.tarn.planner.sql.convert;

import dev.tarn.functions.sql.bind.Binder;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.RelBuilder;

/** Takes one query from standard SQL to Tarn's algebra. */
public record Conversion(RelOptCluster cluster, Binder binder) {
    /** Calcite's simplifier and its merging of projections would change what is worked out for which rows. */
    static final RelBuilder.Config AS_WRITTEN = RelBuilder.Config.DEFAULT
            .withSimplify(false)
            .withSimplifyLimit(false)
            .withSimplifyValues(false)
            .withBloat(-1)
            .withAggregateUnique(true)
            .withPruneInputOfAggregate(false);

    private static final class Settings {
        static final CalciteConnectionConfig CONNECTION = CalciteConnectionConfig.DEFAULT;
        static final SqlValidator.Config VALIDATOR = SqlValidator.Config.DEFAULT
                .withIdentifierExpansion(true)
                .withTypeCoercionEnabled(false)
                .withCallRewrite(false);
        static final SqlToRelConverter.Config CONVERTER = SqlToRelConverter.config()
                .withExpand(false)
                .withTrimUnusedFields(false)
                .withDecorrelationEnabled(false)
                .withRelBuilderConfigTransform(usual -> AS_WRITTEN);
    }

    /** {@code tables} gives each that the query names. */
    public RelNode convert(SqlNode query, Map<String, PlannedTable> tables) {
        CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
        tables.forEach(schema::add);
        var catalog = new CalciteCatalogReader(schema, List.of(), cluster.getTypeFactory(), Settings.CONNECTION);
        SqlValidator validator = SqlValidatorUtil.newValidator(
                SqlStdOperatorTable.instance(), catalog, cluster.getTypeFactory(), Settings.VALIDATOR);
        RelNode correlated = new SqlToRelConverter(
                        null, validator, catalog, cluster, call -> Conversion::toRex, Settings.CONVERTER)
                .convertQuery(validator.validate(query), false, true)
                .project();
        return new AlgebraBuilder(binder, cluster.getRexBuilder()).build(Decorrelation.apply(correlated));
    }

    /** No operator needs expanding, so Calcite's table of conversions, which loads all its dialects' functions, is spared. */
    private static RexNode toRex(SqlRexContext context, SqlCall call) {
        if (call.getKind() == SqlKind.AS) {
            return context.convertExpression(call.operand(0));
        }
        return context.getRexBuilder()
                .makeCall(
                        call.getOperator(),
                        call.getOperandList().stream()
                                .map(context::convertExpression)
                                .toList());
    }
}
