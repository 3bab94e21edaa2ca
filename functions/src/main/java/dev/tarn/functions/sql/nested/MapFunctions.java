package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of maps, whose entries are kept in the order of their keys. */
public final class MapFunctions {
    private MapFunctions() {}

    @SqlFunction("MAP(K, V) map()")
    public static Expr empty(Invocation call) {
        return Packing.pack(Type.mapOf(Type.UNKNOWN, Type.UNKNOWN), List.of());
    }

    @SqlFunction(
            value = "MAP(K, V) map|map_from_arrays(K[] keys, V[] values)",
            doc = "`MAP {key: value, …}`. The keys must differ, and none may be null.")
    public static Bytes of(Bytes keyList, Bytes valueList, CallSite site) {
        Parts keys = Parts.ofFirst(keyList, site);
        Parts values = keys.ofSecond(valueList, site);
        if (keys.count() != values.count()) {
            throw SqlErrors.invalid(
                    "A map has " + keys.count() + " keys but " + values.count() + " values.",
                    "Give a value for each key.");
        }
        Bytes map = site.newResult();
        int previous = -1;
        for (int key : keys.sorted()) {
            checkKey(keys, key, previous);
            values.copy(key, keys.copy(key, map));
            previous = key;
        }
        return map;
    }

    private static void checkKey(Parts parts, int key, int previous) {
        if (parts.isNull(key)) {
            throw SqlErrors.invalid("A key of a map is null.", "Leave that entry out.");
        }
        if (previous >= 0 && parts.compare(previous, parts, key) == 0) {
            throw SqlErrors.invalid("A map has the same key twice.", "Keep one entry for each key.");
        }
    }

    @SqlFunction(
            value = "MAP(ANY, ANY) map_from_entries(STRUCT[] entries)",
            doc = "The map of a list of structs, each with a key and a value.")
    public static Expr ofEntries(Invocation call) {
        List<Type> fields = call.type(0).element().arguments();
        if (fields.size() != 2) {
            throw JobFailure.user("An entry of a map has two fields.", "Give each a key and a value.");
        }
        return call.binder().kernel("$map_of_entries", Type.mapOf(fields.get(0), fields.get(1)), call.operand(0));
    }

    /** For kernels that run the contents of a list's elements together, and read those as the entries of one map. */
    private record Merger(Parts pieces, Parts entries, Bytes content) {
        Merger(CallSite site) {
            this(new Parts(site.operandType(0)), new Parts(site.resultType()), new Bytes());
        }

        Parts merge(Bytes list) {
            pieces.load(list);
            content.clear();
            for (int index = 0; index < pieces.count(); index++) {
                pieces.appendContent(index, content);
            }
            return entries.load(content);
        }
    }

    @SqlFunction("ANY $map_of_entries(STRUCT[] entries)")
    public static Bytes ofEntries(Bytes list, CallSite site) {
        Merger merger = site.state(Merger::new);
        Parts entries = merger.merge(list);
        if (entries.count() != 2 * merger.pieces().count()) {
            throw SqlErrors.invalid("An entry of a map is null.", "Leave it out.");
        }
        Bytes map = site.newResult();
        int previous = -1;
        for (int key : entries.sorted()) {
            checkKey(entries, key, previous);
            entries.copy(key, key + 2, map);
            previous = key;
        }
        return map;
    }

    @SqlFunction(
            value = "MAP(K, V) map_concat(MAP(K, V) map...)",
            doc = "The entries of all the maps. Of two with one key, the later is kept.")
    public static Expr concat(Invocation call) {
        return call.call("$merge_maps", Packing.pack(Type.listOf(call.type(0)), call.operands()));
    }

    @SqlFunction(value = "MAP(K, V) $merge_maps(MAP(K, V)[] maps)", total = true)
    public static @Nullable Bytes merge(Bytes maps, CallSite site) {
        Merger merger = site.state(Merger::new);
        Parts entries = merger.merge(maps);
        Integer[] keys = entries.sorted();
        Bytes map = site.newResult();
        for (int index = 0; index < keys.length; index++) {
            if (index + 1 == keys.length || entries.compare(keys[index], entries, keys[index + 1]) != 0) {
                entries.copy(keys[index], keys[index] + 2, map);
            }
        }
        return IntStream.range(0, merger.pieces().count()).allMatch(merger.pieces()::isNull) ? null : map;
    }

    @SqlFunction(value = "K[] map_keys(MAP(K, V) map)", total = true, doc = "The keys, in order.")
    public static Bytes keys(Bytes map, CallSite site) {
        return everyOther(0, map, site);
    }

    @SqlFunction(value = "V[] map_values(MAP(K, V) map)", total = true, doc = "The values, in the order of their keys.")
    public static Bytes values(Bytes map, CallSite site) {
        return everyOther(1, map, site);
    }

    private static Bytes everyOther(int first, Bytes map, CallSite site) {
        Parts parts = Parts.ofFirst(map, site);
        Bytes list = site.newResult();
        for (int index = first; index < parts.count(); index += 2) {
            parts.copy(index, list);
        }
        return list;
    }

    @SqlFunction(
            value = "STRUCT(key K, value V)[] map_entries(MAP(K, V) map)",
            total = true,
            doc = "A struct of each key and its value.")
    public static Bytes entries(Bytes map, CallSite site) {
        Parts parts = Parts.ofFirst(map, site);
        Bytes list = site.newResult();
        var entry = new Bytes();
        for (int key = 0; key < parts.count(); key += 2) {
            Packing.appendContent(list, parts.copy(key, key + 2, entry.clear()));
        }
        return list;
    }

    @SqlFunction(value = "UBIGINT cardinality|size(MAP(K, V) map)", total = true, doc = "The number of entries.")
    public static long size(Bytes map, CallSite site) {
        return Parts.ofFirst(map, site).count() / 2;
    }

    @SqlFunction(
            value = "V $element|$member|map_extract_value(MAP(K, V) map, K key)",
            doc = "`map[key]`: the key's value, or null.")
    public static Expr value(Invocation call) {
        return Subscripts.element(call.binder(), valueAsList(call), 1);
    }

    @SqlFunction(
            value = "V[] map_extract|element_at(MAP(K, V) map, K key)",
            doc = "A list of the key's value, which is empty if the map lacks the key.")
    public static Expr valueAsList(Invocation call) {
        return call.call("$lookup", call.operand(0), Packing.single(call.operand(1)));
    }

    @SqlFunction(value = "V[] $lookup(MAP(K, V) map, K[] key)", total = true)
    public static Bytes lookUp(Bytes map, Bytes key, CallSite site) {
        Parts parts = Parts.ofFirst(map, site);
        int index = parts.indexOf(parts.ofSecond(key, site), 0);
        return index < 0 ? site.newResult() : parts.copy(index + 1, site.newResult());
    }

    @SqlFunction(
            value = "BOOLEAN map_contains|map_contains_key|contains(MAP(K, V) map, K key)",
            doc = "Whether the map has the key.")
    public static Expr hasKey(Invocation call) {
        return call.call("$contains", call.operand(0), Packing.single(call.operand(1)));
    }

    @SqlFunction(value = "BOOLEAN map_contains_value(MAP(K, V) map, V value)", doc = "Whether some key has the value.")
    public static Expr hasValue(Invocation call) {
        return call.call("list_contains", call.call("map_values", call.operand(0)), call.operand(1));
    }
}
