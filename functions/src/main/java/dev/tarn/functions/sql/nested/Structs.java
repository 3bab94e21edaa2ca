package dev.tarn.functions.sql.nested;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes structs, and reads their fields. */
public final class Structs {
    private Structs() {}

    /** Refuses two fields of one name. */
    public static Type typeOf(List<Field> fields) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Field field : fields) {
            if (!field.name().isEmpty() && !names.add(field.name())) {
                throw JobFailure.user(
                        "The struct has two fields named " + Excerpts.quote(field.name()) + ".", "Rename one.");
            }
        }
        return Type.recordOf(fields);
    }

    public static Expr rowOf(List<Expr> values) {
        return Packing.pack(
                Type.recordOf(values.stream()
                        .map(value -> new Field("", value.type()))
                        .toList()),
                values);
    }

    @SqlFunction(value = "STRUCT row(ANY value...)", doc = "`(value, …)`: a struct whose fields have no names.")
    public static Expr row(Invocation call) {
        return rowOf(call.operands());
    }

    @SqlFunction(
            value = "STRUCT struct_pack(ANY field...)",
            doc = "`{'name': value, …}`. Each argument is `name := value`.")
    public static Expr pack(Invocation call) {
        return Packing.pack(typeOf(labelled(call, 0)), call.operands());
    }

    @SqlFunction(
            value = "STRUCT named_struct(VARCHAR name, ANY value...)",
            doc = "A struct of names and values in turn.")
    public static Expr named(Invocation call) {
        if (call.operands().size() % 2 != 0) {
            throw JobFailure.user("A name has no value.", "Write named_struct('a', 1, 'b', 2).");
        }
        return call.binder()
                .call(
                        "struct_pack",
                        IntStream.range(0, call.operands().size() / 2)
                                .mapToObj(pair -> call.arguments()
                                        .get(2 * pair + 1)
                                        .labelled(call.constant(2 * pair).text()))
                                .toList());
    }

    @SqlFunction(
            value = "STRUCT struct_insert(STRUCT struct, ANY field...)",
            doc = "The struct with more fields, each given as `name := value`.")
    public static Expr insert(Invocation call) {
        List<Field> added = labelled(call, 1);
        return join(
                call,
                call.operand(0),
                Packing.pack(
                        typeOf(added),
                        call.operands().subList(1, call.operands().size())));
    }

    @SqlFunction(value = "STRUCT struct_concat(STRUCT struct...)", doc = "A struct with the fields of all.")
    public static Expr concat(Invocation call) {
        return call.operands().stream()
                .reduce((left, right) -> join(call, left, right))
                .orElseThrow();
    }

    private static Expr join(Invocation call, Expr left, Expr right) {
        Type both = typeOf(Stream.of(left, right)
                .flatMap(struct -> struct.type().fields().stream())
                .toList());
        return call.binder().kernel("$join_structs", both, left, right);
    }

    /** A null struct gives nulls. */
    @SqlFunction(value = "ANY $join_structs(STRUCT left, STRUCT right)", total = true)
    public static Bytes join(@Nullable Bytes left, @Nullable Bytes right, CallSite site) {
        return appendFields(appendFields(site.newResult(), left, site.operandType(0)), right, site.operandType(1));
    }

    private static Bytes appendFields(Bytes target, @Nullable Bytes struct, Type type) {
        if (struct != null) {
            return target.append(struct);
        }
        type.arguments().forEach(field -> Packing.appendNull(target));
        return target;
    }

    @SqlFunction(
            value = "STRUCT struct_update(STRUCT struct, ANY field...)",
            doc = "The struct with fields replaced or added, each given as `name := value`.")
    public static Expr update(Invocation call) {
        Map<String, Argument> fields = new LinkedHashMap<>();
        for (String name : call.type(0).properties()) {
            fields.put(
                    name.toLowerCase(Locale.ROOT),
                    Argument.of(field(call, fields.size())).labelled(name));
        }
        typeOf(labelled(call, 1));
        call.arguments().stream()
                .skip(1)
                .forEach(field -> fields.put(field.label().toLowerCase(Locale.ROOT), field));
        return call.binder().call("struct_pack", List.copyOf(fields.values()));
    }

    private static List<Field> labelled(Invocation call, int from) {
        List<Argument> fields = call.arguments().subList(from, call.arguments().size());
        if (fields.stream().anyMatch(field -> field.label().isEmpty())) {
            throw JobFailure.user("Each field of " + call.name() + " needs a name.", "Write it as name := value.");
        }
        return fields.stream()
                .map(field -> new Field(field.label(), field.type()))
                .toList();
    }

    @SqlFunction(
            value = "ANY $element|$member|struct_extract|array_extract(STRUCT struct, VARCHAR name)",
            doc = "`struct.name`, or a field of a row by its place.")
    public static Expr byName(Invocation call) {
        String name = call.constant(1).text();
        List<String> names = call.type(0).properties();
        return field(
                call,
                IntStream.range(0, names.size())
                        .filter(index -> !name.isEmpty() && names.get(index).equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> JobFailure.user(
                                "The struct has no field " + Excerpts.quote(name) + ".",
                                names.contains("")
                                        ? "Its fields have no names. Take one by its place, as in [1]."
                                        : "Use one of: " + Excerpts.list(names) + ".")));
    }

    @SqlFunction("ANY $element|struct_extract|array_extract(STRUCT struct, BIGINT place)")
    public static Expr ofRow(Invocation call) {
        if (!call.type(0).properties().contains("")) {
            throw JobFailure.user(
                    "The fields of this struct have names.",
                    "Use one of: " + Excerpts.list(call.type(0).properties()) + ".");
        }
        return byPlace(call);
    }

    @SqlFunction(value = "ANY struct_extract_at(STRUCT struct, BIGINT place)", doc = "The field at that place, from 1.")
    public static Expr byPlace(Invocation call) {
        long place = call.constant(1).bits();
        int count = call.type(0).arguments().size();
        if (place < 1 || place > count) {
            throw JobFailure.user("The struct has no field " + place + ".", "Use a place from 1 to " + count + ".");
        }
        return field(call, (int) place - 1);
    }

    private static Expr field(Invocation call, int index) {
        return Subscripts.part(
                call.binder(),
                call.operand(0),
                Expr.Constant.of(Kind.LONG, index + 1L),
                call.type(0).arguments().get(index));
    }

    @SqlFunction(value = "VARCHAR[] struct_keys(STRUCT struct)", total = true, doc = "The names of the fields.")
    public static List<String> names(Bytes struct, CallSite site) {
        return site.operandType(0).properties();
    }
}
