package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueView;
import java.nio.ByteBuffer;
import java.util.HashSet;

/** What holds of the keys of each of SQL's maps. */
public final class MapKeys {
    private MapKeys() {}

    /** Throws a {@link BadValue} if a key is null or occurs twice. */
    public static Bytes checked(Type type, Bytes map) {
        var key = new ValueView(type.element());
        var value = new ValueView(type.arguments().get(1));
        var seen = new HashSet<ByteBuffer>();
        for (int at = 0; at < map.length(); ) {
            int end = key.decode(map.array(), at);
            if (key.isNull() || !seen.add(ByteBuffer.wrap(map.array(), at, end - at))) {
                throw new BadValue("has a key that is null or occurs twice");
            }
            at = value.decode(map.array(), end);
        }
        return map;
    }
}
