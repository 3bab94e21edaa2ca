package dev.tarn.connectors.jdbc;

import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What JDBC leaves to each driver. */
enum Dialect {
    POSTGRESQL("jdbc:postgresql:") {
        @Override
        Map<String, String> properties(Access access) {
            return Map.of("ApplicationName", "Tarn", "tcpKeepAlive", "true", "loginTimeout", LOGIN_SECONDS);
        }

        /** The driver gives the session this machine's zone. */
        @Override
        List<String> setUp() {
            return List.of("SET TIME ZONE 'UTC'");
        }

        /** The statement knows nothing of a copy. */
        @Override
        void cancel(Connection connection, Statement statement) throws SQLException {
            CopiedRows.cancel(connection);
        }
    },

    SQL_SERVER("jdbc:sqlserver:") {
        @Override
        Map<String, String> properties(Access access) {
            return Map.of("applicationName", "Tarn", "loginTimeout", LOGIN_SECONDS);
        }
    },

    /** Its values have types, and its columns only hints. */
    SQLITE("jdbc:sqlite:") {
        /**
         * Only a writer makes a new file, and a query can attach no other. A reader of a writable source may have to roll
         * back a load that a crash cut short. A writer takes its lock at once, so that it waits for another's and does not fail.
         */
        @Override
        Map<String, String> properties(Access access) {
            return switch (access) {
                case READ -> Map.of("open_mode", "1", "limit_attached", "0");
                case READ_WRITABLE -> Map.of("open_mode", "2", "limit_attached", "0", "busy_timeout", BUSY_MILLIS);
                case WRITE ->
                    Map.of(
                            "open_mode",
                            "6",
                            "limit_attached",
                            "0",
                            "busy_timeout",
                            BUSY_MILLIS,
                            "transaction_mode",
                            "IMMEDIATE",
                            "foreign_keys",
                            "true",
                            "jdbc.get_generated_keys",
                            "false");
            };
        }

        @Override
        void forbidChanges(Connection connection) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute("PRAGMA query_only = 1");
            }
        }

        @Override
        boolean holdsText(ResultSetMetaData columns, int column) throws SQLException {
            return isNamed(columns, column, "(?i)(?!.*INT).*(CHAR|CLOB|TEXT).*");
        }

        @Override
        Kind kindOf(ResultSetMetaData columns, int column) throws SQLException {
            String declared = columns.getColumnTypeName(column).toUpperCase(Locale.ROOT);
            if (declared.matches("NUMERIC|DECIMAL")) {
                // The driver also says this of an expression whose first value is null.
                return columns.getTableName(column).isEmpty() ? Kind.STRING : Kind.DECIMAL;
            }
            return SQLITE_KINDS.entrySet().stream()
                    .filter(hint -> declared.matches(hint.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(Kind.STRING);
        }

        @Override
        Class<?> classOf(ResultSetMetaData columns, int column) {
            return Object.class;
        }
    },

    OTHER("jdbc:");

    enum Access {
        READ,
        READ_WRITABLE,
        WRITE
    }

    private static final String LOGIN_SECONDS = "10";
    private static final String BUSY_MILLIS = "30000";
    private static final int DATE_TIME_OFFSET = -155;
    private static final Map<String, Kind> SQLITE_KINDS = Map.of(
            "(.*BIG |TINY|SMALL|MEDIUM|BIG)?INT(EGER|\\d)?", Kind.LONG,
            "REAL|FLOAT|DOUBLE.*", Kind.DOUBLE,
            "BOOL(EAN)?", Kind.BOOL,
            "DATE|DATETIME|TIMESTAMP", Kind.DATE_TIME,
            "BLOB", Kind.BINARY);

    private final String urlStart;

    Dialect(String urlStart) {
        this.urlStart = urlStart;
    }

    static Dialect of(String url) {
        return Stream.of(values())
                .filter(dialect -> url.startsWith(dialect.urlStart))
                .findFirst()
                .orElse(OTHER);
    }

    Map<String, String> properties(Access access) {
        return Map.of();
    }

    void forbidChanges(Connection connection) throws SQLException {
        connection.setReadOnly(true);
    }

    /** Whether the column is plain text, and not of some type that Tarn only reads as that. */
    boolean holdsText(ResultSetMetaData columns, int column) throws SQLException {
        return isNamed(columns, column, "(?i)n?varchar") || (this == POSTGRESQL && isNamed(columns, column, "text"));
    }

    /** Whether the column is of the type that SQL reads it as, and not just spelled or rounded so. */
    boolean comparesAsRead(ResultSetMetaData columns, int column) throws SQLException {
        Kind kind = kindOf(columns, column);
        return kind == Kind.STRING
                ? holdsText(columns, column)
                : kind == Kind.DECIMAL
                        ? sqlTypeOf(columns, column).kind().isFixedDecimal()
                        : !isNamed(columns, column, "bit|oid");
    }

    /** See {@link DatabaseOutput.Table}. A cast to the type that a column is read as could lose digits that it holds. */
    List<Field> fieldsToWrite(ResultSetMetaData columns) throws SQLException {
        List<Field> fields = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            Type type = sqlTypeOf(columns, column).orNull();
            boolean isLoose = (kindOf(columns, column) == Kind.DECIMAL && type.kind() == Kind.DOUBLE)
                    || (type.kind() == Kind.STRING && !holdsText(columns, column));
            fields.add(new Field(columns.getColumnLabel(column), isLoose ? Type.UNKNOWN : type));
        }
        return fields;
    }

    List<String> setUp() {
        return List.of();
    }

    void cancel(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }

    /** Only a table's own constraints are trusted, since drivers do not see the nulls that an outer join adds. */
    List<Field> fieldsOf(ResultSetMetaData columns, boolean ofTable) throws SQLException {
        List<Field> fields = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            Type type = Type.of(kindOf(columns, column));
            boolean neverNull = ofTable && columns.isNullable(column) == ResultSetMetaData.columnNoNulls;
            fields.add(new Field(columns.getColumnLabel(column), neverNull ? type : type.orNull()));
        }
        return fields;
    }

    /** The same in SQL's types. */
    List<Field> sqlFieldsOf(ResultSetMetaData columns, boolean ofTable) throws SQLException {
        List<Field> fields = new ArrayList<>();
        for (Field field : fieldsOf(columns, ofTable)) {
            fields.add(new Field(
                    field.name(),
                    sqlTypeOf(columns, fields.size() + 1)
                            .withNullable(field.type().nullable())));
        }
        return fields;
    }

    /** As in DuckDB, a decimal whose digits are many or not declared is a DOUBLE. */
    Type sqlTypeOf(ResultSetMetaData columns, int column) throws SQLException {
        Kind kind = kindOf(columns, column);
        int precision = columns.getPrecision(column);
        int scale = columns.getScale(column);
        return switch (kind) {
            case DECIMAL ->
                this != SQLITE
                                && precision > 0
                                && precision <= Type.LONG_DECIMAL_DIGITS
                                && scale >= 0
                                && scale <= precision
                        ? Type.decimal(precision, scale)
                        : Type.DOUBLE;
            case DATE_TIME ->
                isNamed(columns, column, "(?i)date")
                        ? Type.DATE
                        : classOf(columns, column) == OffsetDateTime.class ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
            case STRING ->
                this == SQLITE
                        ? Type.STRING
                        : isNamed(columns, column, "time")
                                ? Type.TIME
                                : isNamed(columns, column, "interval") ? Type.INTERVAL : Type.STRING;
            default -> Type.of(kind);
        };
    }

    /** What has no type of its own in a script is its text. */
    Kind kindOf(ResultSetMetaData columns, int column) throws SQLException {
        return switch (columns.getColumnType(column)) {
            case Types.BOOLEAN -> Kind.BOOL;
            case Types.BIT -> columns.getPrecision(column) <= 1 ? Kind.BOOL : Kind.STRING;
            case Types.TINYINT -> this == SQL_SERVER ? Kind.BYTE : Kind.SHORT;
            case Types.SMALLINT -> Kind.SHORT;
            case Types.INTEGER -> Kind.INT;
            case Types.BIGINT -> Kind.LONG;
            case Types.REAL -> Kind.FLOAT;
            // PostgreSQL's money is spelled in the server's locale.
            case Types.FLOAT, Types.DOUBLE -> isNamed(columns, column, "money") ? Kind.STRING : Kind.DOUBLE;
            case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE, DATE_TIME_OFFSET -> Kind.DATE_TIME;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> Kind.BINARY;
            default -> isNamed(columns, column, "uuid|uniqueidentifier") ? Kind.GUID : Kind.STRING;
        };
    }

    List<Class<?>> classesOf(ResultSetMetaData columns) throws SQLException {
        List<Class<?>> classes = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            classes.add(classOf(columns, column));
        }
        return classes;
    }

    /** What to ask the driver for. Its own choice for a time would go through this machine's zone. */
    Class<?> classOf(ResultSetMetaData columns, int column) throws SQLException {
        return switch (kindOf(columns, column)) {
            case STRING, GUID -> String.class;
            case DATE_TIME ->
                switch (columns.getColumnType(column)) {
                    case Types.DATE -> LocalDate.class;
                    case Types.TIMESTAMP ->
                        isNamed(columns, column, "timestamptz") ? OffsetDateTime.class : LocalDateTime.class;
                    default -> OffsetDateTime.class;
                };
            default -> Object.class;
        };
    }

    private static boolean isNamed(ResultSetMetaData columns, int column, String names) throws SQLException {
        return columns.getColumnTypeName(column).matches(names);
    }
}
