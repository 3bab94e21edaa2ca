package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueCodec;
import java.util.TreeMap;

/** What holds of the keys of each of SQL's maps. */
public final class MapKeys {
    private MapKeys() {}

    /** Puts the entries in the order of their keys. Throws a {@link BadValue} if a key is null or occurs twice. */
    public static Bytes checked(Type type, Bytes map) {
        var key = new ValueCodec(type.element());
        var value = new ValueCodec(type.arguments().get(1));
        var order = new ValueOrder(type.element());
        byte[] given = new Bytes().append(map).array();
        var endsByStart = new TreeMap<Integer, Integer>((one, other) -> order.compare(given, one, given, other));
        for (int at = 0; at < map.length(); ) {
            int end = value.skip(given, key.skip(given, at));
            if (key.isNull(given, at) || endsByStart.put(at, end) != null) {
                throw new BadValue("has a key that is null or occurs twice");
            }
            at = end;
        }
        map.clear();
        endsByStart.forEach((start, end) -> map.append(given, start, end - start));
        return map;
    }
}
