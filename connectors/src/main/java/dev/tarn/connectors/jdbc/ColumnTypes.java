package dev.tarn.connectors.jdbc;

import dev.tarn.core.type.Type;

/** The types of a new table's columns, in each database's words. */
final class ColumnTypes {
    private ColumnTypes() {}

    static String of(Type type, Dialect dialect) {
        if (dialect == Dialect.SQLITE && type.isLike(Type.HUGEINT)) {
            // A sum of integers should read back as one.
            return "BIGINT";
        }
        Names names = namesOf(type);
        return switch (dialect) {
            case SQL_SERVER -> names.sqlServer();
            case SQLITE -> names.sqlite();
            case POSTGRESQL, OTHER -> names.postgresql();
        };
    }

    private record Names(String postgresql, String sqlServer, String sqlite) {
        Names(String everywhere) {
            this(everywhere, everywhere, everywhere);
        }
    }

    private static Names namesOf(Type type) {
        return switch (type.kind()) {
            case BOOL -> new Names("BOOLEAN", "BIT", "BOOLEAN");
            case SBYTE, BYTE, SHORT -> new Names("SMALLINT");
            case USHORT, INT -> new Names("INTEGER");
            case UINT, LONG -> new Names("BIGINT");
            case ULONG -> new Names("NUMERIC(20, 0)", "NUMERIC(20, 0)", "BIGINT");
            case FLOAT -> new Names("REAL");
            case DOUBLE -> new Names("DOUBLE PRECISION");
            case SHORT_DECIMAL, LONG_DECIMAL -> new Names("NUMERIC(" + type.precision() + ", " + type.scale() + ")");
            case DECIMAL -> new Names("NUMERIC", "NUMERIC(38, 9)", "NUMERIC");
            case DATE -> new Names("DATE");
            case TIME -> new Names("TIME", "TIME", "TEXT");
            case DATE_TIME, TIMESTAMP -> new Names("TIMESTAMP", "DATETIME2", "TIMESTAMP");
            case TIMESTAMP_TZ -> new Names("TIMESTAMP WITH TIME ZONE", "DATETIMEOFFSET", "TIMESTAMP");
            case INTERVAL -> new Names("INTERVAL", "NVARCHAR(100)", "TEXT");
            case GUID -> new Names("UUID", "UNIQUEIDENTIFIER", "TEXT");
            case BINARY -> new Names("BYTEA", "VARBINARY(MAX)", "BLOB");
            default -> new Names("TEXT", "NVARCHAR(MAX)", "TEXT");
        };
    }
}
