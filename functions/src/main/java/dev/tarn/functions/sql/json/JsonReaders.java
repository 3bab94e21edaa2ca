package dev.tarn.functions.sql.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Packing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that read JSON. Those with a path find a list of values, and take its one element unless many can be meant. */
public final class JsonReaders {
    private static final Expr ROOT = Expr.Constant.of("$");
    private static final List<Reading> READINGS = List.of(Reading.values());

    private JsonReaders() {}

    @SqlFunction(
            value = "ANY json_extract|json_extract_path|->(VARCHAR json, ANY path)",
            doc =
                    "`json -> path`: the JSON at a path such as `'$.a[0]'` or `'/a/0'`, at a key, or at an index from 0. A path with `*`, or a list of paths, gives a list.")
    public static Expr extract(Invocation call) {
        return JsonBuilders.marked(call.binder(), find(call, Reading.JSON));
    }

    @SqlFunction(
            value = {"ANY json_extract_string|json_extract_path_text|->>(VARCHAR json, ANY path)"},
            doc = "As `json_extract`, but a string has no quotes and JSON's null is null.")
    public static Expr extractText(Invocation call) {
        return find(call, Reading.TEXT);
    }

    @SqlFunction(
            value = "ANY json_value(VARCHAR json, ANY path)",
            doc = "The JSON of a string, number or boolean at the path, and otherwise null.")
    public static Expr value(Invocation call) {
        return find(call, Reading.SCALAR_JSON);
    }

    @SqlFunction(value = "ANY json_exists(VARCHAR json, ANY path)", doc = "Whether the path leads to a value.")
    public static Expr exists(Invocation call) {
        return find(call, Reading.PRESENCE);
    }

    @SqlFunction(
            value = {"ANY json_type(VARCHAR json)", "ANY json_type(VARCHAR json, ANY path)"},
            doc = "`OBJECT`, `ARRAY`, `VARCHAR`, `UBIGINT`, `BIGINT`, `DOUBLE`, `BOOLEAN` or `NULL`.")
    public static Expr type(Invocation call) {
        return find(call, Reading.TYPE);
    }

    @SqlFunction(
            value = {
                "ANY json_keys|json_object_keys(VARCHAR json)",
                "ANY json_keys|json_object_keys(VARCHAR json, ANY path)"
            },
            doc = "A list of an object's keys.")
    public static Expr keys(Invocation call) {
        return find(call, Reading.KEYS);
    }

    @SqlFunction(
            value = {"ANY json_array_length(VARCHAR json)", "ANY json_array_length(VARCHAR json, ANY path)"},
            doc = "The number of an array's elements, or 0 for any other value.")
    public static Expr length(Invocation call) {
        return find(call, Reading.LENGTH);
    }

    @SqlFunction(
            value = "VARCHAR json|json_parse|json_format(VARCHAR json)",
            doc = "The JSON, checked and without white space.")
    public static Expr minify(Invocation call) {
        return extract(call);
    }

    @SqlFunction("VARCHAR $element(VARCHAR text, BIGINT index)")
    public static Expr elementOrCharacter(Invocation call) {
        return JsonBuilders.isMarked(call.operand(0))
                ? extract(call)
                : call.call("array_extract", call.operand(0), call.operand(1));
    }

    @SqlFunction("VARCHAR $element|$member(VARCHAR json, VARCHAR key)")
    public static Expr member(Invocation call) {
        if (!JsonBuilders.isMarked(call.operand(0))) {
            throw JobFailure.user("A VARCHAR has no fields.", "If it holds JSON, read it with -> or ->>.");
        }
        return extract(call);
    }

    private static Expr find(Invocation call, Reading reading) {
        Binder binder = call.binder();
        Expr path = call.operandOr(1, ROOT);
        Type list = Type.listOf(reading.type());
        Expr ordinal = Expr.Constant.of(Kind.INT, READINGS.indexOf(reading));
        if (path.type().kind() == Kind.ARRAY) {
            return binder.kernel("$json_at_each", list, call.operand(0), call.constant(1), ordinal);
        }
        if (Coercion.isInteger(path.type())) {
            path = call.call("||", call.call("||", Expr.Constant.of("$["), path), Expr.Constant.of("]"));
        }
        boolean many = path instanceof Expr.Constant text
                && SqlErrors.whileBinding(() -> new JsonPath(text.text())).hasWildcard();
        Expr found = binder.kernel(many ? "$json_at_all" : "$json_at", list, call.operand(0), path, ordinal);
        return many ? found : call.call("$element", found, Expr.Constant.of(Kind.LONG, 1));
    }

    @SqlFunction("ANY $json_at(VARCHAR json, VARCHAR path, INTEGER reading)")
    public static Bytes at(Bytes json, Bytes path, int reading, CallSite site) {
        return appendOne(json, site.prepared(path, JsonPath::single), READINGS.get(reading), site.newResult(), site);
    }

    @SqlFunction("ANY $json_at_all(VARCHAR json, VARCHAR path, INTEGER reading)")
    public static Bytes atAll(Bytes json, Bytes path, int reading, CallSite site) {
        Bytes list = site.newResult();
        JsonDocuments.read(json, appender(site.prepared(path, JsonPath::new), READINGS.get(reading), list, site));
        return list;
    }

    @SqlFunction("ANY $json_at_each(VARCHAR json, VARCHAR[] paths, INTEGER reading)")
    public static Bytes atEach(Bytes json, Bytes paths, int reading, CallSite site) {
        Bytes list = site.newResult();
        for (JsonPath path : site.prepared(paths, unused -> pathsIn(paths))) {
            appendOne(json, path, READINGS.get(reading), list, site);
        }
        return list;
    }

    private static List<JsonPath> pathsIn(Bytes list) {
        List<?> paths = (List<?>) new Boxing(Packing.TEXTS).box(list);
        if (paths.contains(null)) {
            throw SqlErrors.invalid("A JSON path is null.", "Leave it out of the list.");
        }
        return paths.stream().map(path -> JsonPath.single((String) path)).toList();
    }

    private static Bytes appendOne(Bytes json, JsonPath path, Reading reading, Bytes list, CallSite site) {
        int before = list.length();
        JsonDocuments.read(json, appender(path, reading, list, site));
        if (list.length() == before) {
            reading.appendAbsence(list);
        }
        return list;
    }

    private static JsonDocuments.Reader appender(JsonPath path, Reading reading, Bytes list, CallSite site) {
        Bytes scratch = site.state(unused -> new Bytes());
        return path.leadingTo(value -> reading.append(value, scratch.clear(), list));
    }

    @SqlFunction(
            value = "VARCHAR json_extract_scalar(VARCHAR json, VARCHAR path)",
            doc = "The text of a string, number or boolean at the path. Anything else, even bad JSON, gives null.")
    public static @Nullable Bytes extractScalar(Bytes json, Bytes path, CallSite site) {
        return leniently(json, path, Reading.SCALAR_TEXT, site);
    }

    @SqlFunction(
            value = "VARCHAR get_json_object(VARCHAR json, VARCHAR path)",
            doc = "As `json_extract_string`, but bad JSON gives null.")
    public static @Nullable Bytes getObject(Bytes json, Bytes path, CallSite site) {
        return leniently(json, path, Reading.TEXT, site);
    }

    private static @Nullable Bytes leniently(Bytes json, Bytes path, Reading reading, CallSite site) {
        Bytes list = site.newResult();
        boolean valid =
                JsonDocuments.tryToRead(json, appender(site.prepared(path, JsonPath::single), reading, list, site));
        // The text that was put into the list is still in the scratch.
        return valid && list.length() > 0 && list.array()[0] != 0 ? site.state(unused -> new Bytes()) : null;
    }

    @SqlFunction(value = "BOOLEAN json_valid(VARCHAR text)", total = true, doc = "Whether the text is JSON.")
    public static boolean isValid(Bytes text) {
        return JsonDocuments.tryToRead(text, JsonParser::skipChildren);
    }

    @SqlFunction(
            value = {
                "ANY from_json|json_transform(VARCHAR json, VARCHAR structure)",
                "ANY from_json_strict|json_transform_strict(VARCHAR json, VARCHAR structure)"
            },
            doc =
                    "A value of the structure, such as `'{\"a\": \"INTEGER\", \"b\": [\"DATE\"]}'` or `'a INTEGER, b DATE[]'`. What does not fit is null, or an error if the function is strict.")
    public static Expr convert(Invocation call) {
        Type type = SqlErrors.whileBinding(
                () -> JsonConversion.resultOf(call.constant(1).text()));
        Expr list = call.binder()
                .kernel(
                        "$from_json",
                        Type.listOf(type),
                        call.operand(0),
                        call.operand(1),
                        Expr.Constant.of(call.name().endsWith("strict")));
        return call.call("$element", list, Expr.Constant.of(Kind.LONG, 1));
    }

    @SqlFunction("ANY $from_json(VARCHAR json, VARCHAR structure, BOOLEAN strict)")
    public static Bytes convert(Bytes json, Bytes structure, boolean strict, CallSite site) {
        JsonConversion conversion = site.prepared(structure, text -> JsonConversion.of(text, site.zone(), strict));
        Bytes list = site.newResult();
        JsonDocuments.read(json, value -> conversion.append(value, list));
        return list;
    }
}
