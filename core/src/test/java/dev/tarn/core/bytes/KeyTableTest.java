package dev.tarn.core.bytes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    /** Of so many keys, some dozens share a tag. */
    @Test
    void numbersKeysAsAMapDoes() {
        var random = new SplittableRandom(1);
        var table = new KeyTable();
        Map<String, Integer> ids = new HashMap<>();
        for (int trial = 0; trial < 600_000; trial++) {
            String key = Integer.toString(random.nextInt(1_000_000)).repeat(random.nextInt(4));
            Bytes bytes = Bytes.of(key);
            assertEquals(ids.containsKey(key), table.contains(bytes.array(), 0, bytes.length()));
            assertEquals(ids.computeIfAbsent(key, added -> ids.size()), table.add(bytes.array(), 0, bytes.length()));
        }
    }
}
