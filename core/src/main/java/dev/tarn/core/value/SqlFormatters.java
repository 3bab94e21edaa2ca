package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueView;
import java.time.ZoneId;
import java.util.IdentityHashMap;

/** Spells values of any of SQL's types for a file. One thread uses it. */
public final class SqlFormatters {
    private final ZoneId zone;
    /** A column or a view keeps its one type, which is slow to hash by its parts. */
    private final IdentityHashMap<Type, SqlFormatter> byType = new IdentityHashMap<>();

    public SqlFormatters(ZoneId zone) {
        this.zone = zone;
    }

    public SqlFormatter of(Type type) {
        SqlFormatter formatter = byType.get(type);
        if (formatter == null) {
            formatter = SqlFormatter.forFiles(type, zone);
            byType.put(type, formatter);
        }
        return formatter;
    }

    /** The value must not be null. */
    public Bytes append(ValueView value, Bytes target) {
        SqlFormatter formatter = of(value.type());
        return value.kind().width() == 0
                ? formatter.append(value.content(), target)
                : formatter.append(value.bits(), target);
    }
}
