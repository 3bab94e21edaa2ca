package dev.tarn.planner.algebra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Tarn's types as Calcite's, and back. */
public final class RelTypes extends SqlTypeFactoryImpl {
    private static final Map<Kind, SqlTypeName> STANDARD = Map.ofEntries(
            Map.entry(Kind.BOOL, SqlTypeName.BOOLEAN),
            Map.entry(Kind.SBYTE, SqlTypeName.TINYINT),
            Map.entry(Kind.BYTE, SqlTypeName.UTINYINT),
            Map.entry(Kind.SHORT, SqlTypeName.SMALLINT),
            Map.entry(Kind.USHORT, SqlTypeName.USMALLINT),
            Map.entry(Kind.INT, SqlTypeName.INTEGER),
            Map.entry(Kind.UINT, SqlTypeName.UINTEGER),
            Map.entry(Kind.LONG, SqlTypeName.BIGINT),
            Map.entry(Kind.ULONG, SqlTypeName.UBIGINT),
            Map.entry(Kind.FLOAT, SqlTypeName.REAL),
            Map.entry(Kind.DOUBLE, SqlTypeName.DOUBLE),
            Map.entry(Kind.GUID, SqlTypeName.UUID),
            Map.entry(Kind.STRING, SqlTypeName.VARCHAR),
            Map.entry(Kind.BINARY, SqlTypeName.VARBINARY));

    private static final Map<SqlTypeName, Kind> KINDS =
            STANDARD.entrySet().stream().collect(Collectors.toUnmodifiableMap(Map.Entry::getValue, Map.Entry::getKey));

    private final Map<Type, RelDataType> known = new HashMap<>();

    RelTypes() {
        super(RelDataTypeSystem.DEFAULT);
    }

    /**
     * A type that SQL lacks. Two have a family in SQL all the same: a decimal whose every value has a scale of its own, and
     * a timestamp that remembers whether it is UTC.
     */
    private static final class Foreign extends RelDataTypeImpl {
        private final Type type;

        Foreign(Type type) {
            this.type = type;
            computeDigest();
        }

        @Override
        protected void generateTypeString(StringBuilder text, boolean withDetail) {
            text.append(type.kind()).append(' ').append(type);
        }

        @Override
        public boolean isNullable() {
            return type.nullable();
        }

        @Override
        public SqlTypeName getSqlTypeName() {
            return switch (type.kind()) {
                case DECIMAL -> SqlTypeName.DECIMAL;
                case DATE_TIME -> SqlTypeName.TIMESTAMP;
                default -> SqlTypeName.OTHER;
            };
        }
    }

    @Override
    public Charset getDefaultCharset() {
        return UTF_8;
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof Foreign foreign
                ? toRel(foreign.type.withNullable(nullable))
                : super.createTypeWithNullability(type, nullable);
    }

    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        return types.stream().distinct().count() == 1 ? types.get(0) : super.leastRestrictive(types, rule);
    }

    public static RelTypes of(RelOptCluster cluster) {
        return (RelTypes) cluster.getTypeFactory();
    }

    public RelDataType toRel(Type type) {
        RelDataType found = known.get(type);
        if (found == null) {
            found = create(type);
            known.put(type, found);
        }
        return found;
    }

    private RelDataType create(Type type) {
        SqlTypeName name = STANDARD.get(type.kind());
        if (name != null) {
            return createTypeWithNullability(createSqlType(name), type.nullable());
        }
        if (type.kind() == Kind.ARRAY && type.fitsColumn()) {
            return createTypeWithNullability(createArrayType(toRel(type.element()), -1), true);
        }
        return type.kind() == Kind.MAP && type.fitsColumn()
                ? createTypeWithNullability(
                        createMapType(
                                toRel(type.element()), toRel(type.arguments().get(1))),
                        true)
                : canonize(new Foreign(type));
    }

    public RelDataType rowOf(List<Type> schema) {
        return createStructType(
                schema.stream().map(this::toRel).toList(),
                IntStream.range(0, schema.size()).mapToObj(index -> "c" + index).toList());
    }

    public static Type fromRel(RelDataType type) {
        if (type instanceof Foreign foreign) {
            return foreign.type;
        }
        return switch (type.getSqlTypeName()) {
            case ARRAY -> Type.arrayOf(fromRel(requireNonNull(type.getComponentType())));
            case MAP ->
                Type.of(
                        Kind.MAP,
                        fromRel(requireNonNull(type.getKeyType())),
                        fromRel(requireNonNull(type.getValueType())));
            default -> Type.of(requireNonNull(KINDS.get(type.getSqlTypeName()))).withNullable(type.isNullable());
        };
    }

    public static Kind kindOf(RexNode value) {
        return fromRel(value.getType()).kind();
    }

    public static List<Type> schemaOf(RelNode rel) {
        return rel.getRowType().getFieldList().stream()
                .map(field -> fromRel(field.getType()))
                .toList();
    }
}
