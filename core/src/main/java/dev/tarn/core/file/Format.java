package dev.tarn.core.file;

import dev.tarn.core.expr.Expr;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** How rows are laid out in a file. */
public sealed interface Format permits TextFormat, Format.Named, Format.Custom {
    /** The same layout with SQL's types and SQL's spellings of values. The zone is that of an instant's text. */
    Format forSql(ZoneId zone);

    /** The name of the zone that {@link #forSql} was given, or empty in U-SQL's style. */
    String sqlZone();

    default boolean isForSql() {
        return !sqlZone().isEmpty();
    }

    default ZoneId zone() {
        return isForSql() ? ZoneId.of(sqlZone()) : ZoneOffset.UTC;
    }

    /** A script's own extractor or outputter, which the expression makes. */
    record Custom(Expr instance, boolean splits) implements Format {
        @Override
        public Format forSql(ZoneId zone) {
            throw new UnsupportedOperationException("only U-SQL has code of its own");
        }

        @Override
        public String sqlZone() {
            return "";
        }
    }

    /** A format that a connector provides, with the arguments that the script gave it, as text. */
    record Named(String name, Map<String, String> arguments) implements Format {
        private static final String SQL_ZONE = "sqlZone";
        private static final String JSON_IN = "jsonIn:";

        public Named {
            arguments = Map.copyOf(arguments);
        }

        @Override
        public Named forSql(ZoneId zone) {
            return withDefault(SQL_ZONE, zone.getId());
        }

        @Override
        public String sqlZone() {
            return arguments.getOrDefault(SQL_ZONE, "");
        }

        public Named withDefault(String parameter, String value) {
            Map<String, String> all = new HashMap<>(arguments);
            all.putIfAbsent(parameter, value);
            return new Named(name, all);
        }

        /** For the format JSON, which then writes that column's texts as they are, and not as strings. */
        public Named withJsonIn(String column) {
            return withDefault(JSON_IN + column, "true");
        }

        public boolean hasJsonIn(String column) {
            return isSet(JSON_IN + column);
        }

        public boolean isSet(String parameter) {
            return Boolean.parseBoolean(arguments.get(parameter));
        }

        public Optional<String> argument(String parameter) {
            return Optional.ofNullable(arguments.get(parameter));
        }
    }
}
