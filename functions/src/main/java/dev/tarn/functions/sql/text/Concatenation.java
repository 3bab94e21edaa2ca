package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.nested.Packing;
import dev.tarn.functions.sql.nested.Parts;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins texts, and splits them. */
public final class Concatenation {
    private static final Expr COMMA = Expr.Constant.of(",");

    private Concatenation() {}

    @SqlFunction(
            value = "ANY ||(ANY left, ANY right)",
            doc = "Joins two texts, blobs or lists. It is null if either is.")
    public static Expr join(Invocation call) {
        if (isOfLists(call)) {
            List<Expr> lists = call.binder().unify(call.arguments());
            return call.binder().kernel("$join", lists.get(0).type(), lists.get(0), lists.get(1));
        }
        Type type = call.operands().stream().allMatch(part -> part.type().kind() == Kind.BINARY)
                ? Type.BINARY
                : Type.STRING;
        return call.binder()
                .kernel(
                        "$join",
                        type,
                        call.binder().cast(call.operand(0), type),
                        call.binder().cast(call.operand(1), type));
    }

    @SqlFunction(
            value = "ANY concat(ANY value...)",
            doc = "Joins the values as text, or joins lists. Nulls are left out.")
    public static Expr concat(Invocation call) {
        if (isOfLists(call)) {
            return call.binder().call("list_concat", call.arguments());
        }
        List<Expr> texts = call.operands().stream()
                .map(part -> call.binder().cast(part, Type.STRING))
                .toList();
        return texts.stream().allMatch(Expr.Constant.class::isInstance)
                ? Expr.Constant.of(texts.stream()
                        .map(text -> ((Expr.Constant) text).text())
                        .collect(Collectors.joining()))
                : new Expr.Apply(
                        Op.CONCAT, texts, Type.STRING, false, call.binder().site());
    }

    private static boolean isOfLists(Invocation call) {
        Set<Kind> kinds = call.operands().stream()
                .map(part -> part.type().kind())
                .filter(kind -> kind != Kind.UNKNOWN)
                .collect(Collectors.toSet());
        if (kinds.contains(Kind.ARRAY) && kinds.size() > 1) {
            throw JobFailure.user(
                    "A list can be joined only to a list.", "Use list_append, or CAST the list to VARCHAR.");
        }
        return kinds.contains(Kind.ARRAY);
    }

    @SqlFunction(
            value = "VARCHAR concat_ws(VARCHAR separator, ANY value...)",
            doc = "Joins the values that are not null, with the separator between them.")
    public static Expr concatWithSeparator(Invocation call) {
        List<Expr> values = call.operands().subList(1, call.operands().size());
        Expr texts = values.stream().noneMatch(value -> value.type().kind() == Kind.ARRAY)
                ? textsOf(call, values)
                : call.call(
                        "list_concat",
                        values.stream()
                                .map(value -> value.type().kind() == Kind.ARRAY
                                        ? call.binder().cast(value, Packing.TEXTS)
                                        : textsOf(call, List.of(value)))
                                .toArray(Expr[]::new));
        return call.call("$join_texts", texts, call.operand(0), Expr.Constant.of(true));
    }

    private static Expr textsOf(Invocation call, List<Expr> values) {
        return Packing.pack(
                Packing.TEXTS,
                values.stream()
                        .map(value -> call.binder().cast(value, Type.STRING))
                        .toList());
    }

    @SqlFunction(
            value = "VARCHAR array_to_string|array_join(ANY[] list, VARCHAR separator)",
            doc = "Joins the elements that are not null, with the separator between them.")
    public static Expr listToString(Invocation call) {
        return call.call(
                "$join_texts",
                call.binder().cast(call.operand(0), Packing.TEXTS),
                call.call("coalesce", call.operand(1), COMMA),
                Expr.Constant.of(false));
    }

    @SqlFunction("VARCHAR $join_texts(VARCHAR[] texts, VARCHAR separator, BOOLEAN nulls_give_empty)")
    public static @Nullable Bytes joinTexts(Bytes texts, Bytes separator, boolean nullsGiveEmpty, CallSite site) {
        Parts parts = Parts.ofFirst(texts, site);
        Bytes result = site.newResult();
        boolean any = false;
        for (int index = 0; index < parts.count(); index++) {
            if (!parts.isNull(index)) {
                Failures.expectSize(result.length());
                parts.appendContent(index, any ? result.append(separator) : result);
                any = true;
            }
        }
        return any || nullsGiveEmpty || parts.count() == 0 ? result : null;
    }

    @SqlFunction(
            value = "VARCHAR[] string_split|str_split|string_to_array|split(VARCHAR text, VARCHAR separator)",
            doc = "The pieces between the separators. An empty separator gives each character.")
    public static Bytes split(Bytes text, @Nullable Bytes separator, CallSite site) {
        Bytes pieces = site.newResult();
        int start = 0;
        if (separator != null) {
            for (int end = endOfPiece(text, separator, 0); end >= 0; end = endOfPiece(text, separator, start)) {
                Packing.appendText(pieces, text.array(), start, end);
                start = end + separator.length();
            }
        }
        return Packing.appendText(pieces, text.array(), start, text.length());
    }

    @SqlFunction(
            value = "VARCHAR split_part(VARCHAR text, VARCHAR separator, BIGINT index)",
            total = true,
            doc = "That piece of the text, or '' if there is none. A negative index counts from the end.")
    public static Bytes splitPart(Bytes text, Bytes separator, long index, CallSite site) {
        long piece = index >= 0 ? index : countPieces(text, separator) + index + 1;
        int start = piece > 0 ? startOfPiece(text, separator, piece) : -1;
        if (start < 0) {
            return site.newResult();
        }
        int end = endOfPiece(text, separator, start);
        return site.newResult().append(text.array(), start, (end < 0 ? text.length() : end) - start);
    }

    @SqlFunction(
            value = "VARCHAR substring_index(VARCHAR text, VARCHAR separator, BIGINT count)",
            total = true,
            doc = "So many pieces from the start of the text, or from its end if the count is negative.")
    public static Bytes substringIndex(Bytes text, Bytes separator, long count, CallSite site) {
        if (count == 0 || separator.length() == 0) {
            return site.newResult();
        }
        if (count > 0) {
            int next = startOfPiece(text, separator, Math.min(count, Integer.MAX_VALUE) + 1);
            return next < 0 ? text : site.newResult().append(text.array(), 0, next - separator.length());
        }
        int start = startOfPiece(text, separator, countPieces(text, separator) + count + 1);
        return site.newResult().append(text.array(), start, text.length() - start);
    }

    /** Where the next separator is, or -1 in the last piece. */
    private static int endOfPiece(Bytes text, Bytes separator, int start) {
        if (separator.length() > 0) {
            return Utf8.find(text, separator, start);
        }
        int end = Utf8.skip(text.array(), start, text.length(), 1);
        return end < text.length() ? end : -1;
    }

    /** Or -1 if there are fewer. */
    private static int startOfPiece(Bytes text, Bytes separator, long piece) {
        int start = 0;
        for (long passed = 1; passed < piece && start >= 0; passed++) {
            int end = endOfPiece(text, separator, start);
            start = end < 0 ? -1 : end + separator.length();
        }
        return start;
    }

    private static int countPieces(Bytes text, Bytes separator) {
        int count = 1;
        for (int end = endOfPiece(text, separator, 0);
                end >= 0;
                end = endOfPiece(text, separator, end + separator.length())) {
            count++;
        }
        return count;
    }
}
