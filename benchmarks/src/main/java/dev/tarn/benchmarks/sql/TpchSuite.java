package dev.tarn.benchmarks.sql;

import com.google.common.collect.Iterables;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public record TpchSuite(double scale) implements Suite {
    @Override
    public Map<String, String> queries() throws IOException {
        return SparkQueries.of("tpch", 22);
    }

    @Override
    public List<String> tables() {
        return TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
    }

    @Override
    public void write(Path folder) {
        TpchTable.getTables().parallelStream().forEach(table -> write(table, folder));
    }

    private <E extends TpchEntity> void write(TpchTable<E> table, Path folder) {
        Map<String, String> types = new LinkedHashMap<>();
        table.getColumns().forEach(column -> types.put(column.getColumnName(), sqlType(column.getType())));
        DuckDb.writeParquet(
                Iterables.transform(table.createGenerator(scale, 1, 1), TpchEntity::toLine),
                types,
                folder.resolve(table.getTableName() + ".parquet"));
    }

    public static String sqlType(TpchColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15, 2)";
            case INTEGER, DATE, VARCHAR -> type.getBase().name();
        };
    }
}
