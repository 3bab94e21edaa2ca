package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.bytes.Wtf8;
import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.core.vector.ValueText;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The operations that work on values as a column holds them, and so make no objects. */
record EncodedOperations(Translator translator, JavaSource source, EvaluationContext evaluation) {
    private static final String WTF_8 = Wtf8.class.getName();

    /** Code for a plain value as a column or a collection may hold it. */
    static String forColumn(Expr expression, String code) {
        return mayHoldHalves(expression) ? WTF_8 + ".toUtf8(" + code + ")" : code;
    }

    /** Strings that are only joined from columns and whole characters are spared the search for half a surrogate pair. */
    private static boolean mayHoldHalves(Expr expression) {
        return expression.type().kind() == Kind.STRING && expression.contains(EncodedOperations::mayGiveHalves);
    }

    private static boolean mayGiveHalves(Expr part) {
        if (part.type().kind() == Kind.CHAR || part instanceof Expr.Local) {
            return true;
        }
        return part instanceof Expr.Constant constant
                ? constant.text().codePoints().anyMatch(Wtf8::isHalf)
                : part instanceof Expr.Apply apply
                        && !(apply.detail() instanceof Detail.Function)
                        && (apply.op() == Op.CALL || apply.op() == Op.UNSTASH || apply.mayVary());
    }

    Value translate(Expr.Apply apply) {
        boolean isList = apply.op() == Op.IN;
        List<Value> operands = apply.operands().stream()
                .limit(isList ? 1 : Long.MAX_VALUE)
                .map(translator::plain)
                .toList();
        return switch (apply.op()) {
            case CONCAT ->
                pairedUp(apply, appendEach(apply, operands, type -> source.field(new ValueText(type)), false));
            case PACK -> appendEach(apply, operands, type -> source.field(new ValueCodec(type)), true);
            case JOIN -> join(apply, operands.get(0), operands.get(1));
            case IN -> in(apply, operands.get(0));
            case KEY -> key(apply, operands.get(0));
            default -> fraction(apply, operands);
        };
    }

    private Value pairedUp(Expr.Apply apply, Value joined) {
        if (mayHoldHalves(apply)) {
            source.line("%s.pairUp(%s);", WTF_8, joined.code());
        }
        return joined;
    }

    private String newBytes() {
        return source.local(JavaType.BYTES, source.emptyBytes());
    }

    private Value appendEach(
            Expr.Apply apply, List<Value> operands, Function<Type, String> appenderOf, boolean marksNulls) {
        String target = newBytes();
        List<String> lengths = IntStream.range(0, operands.size())
                .filter(index -> JavaType.of(apply.operand(index).type()) == JavaType.BYTES)
                .mapToObj(index -> " + " + operands.get(index).code() + ".length()")
                .toList();
        if (!apply.site().equals(Site.NONE)) {
            source.enter(apply.site());
        }
        source.line("Footprint.expect(2 * (0L%s));", String.join("", lengths));
        for (int index = 0; index < operands.size(); index++) {
            Value operand = operands.get(index);
            Type type = apply.operand(index).type();
            String appender = appenderOf.apply(type);
            String stored = JavaType.of(type).stored(operand.code());
            if (marksNulls && type.kind().isFloating()) {
                stored = "Column.canonical(Kind." + type.kind().name() + ", " + stored + ")";
            }
            if (!marksNulls && type.kind() == Kind.CHAR) {
                source.line("if (!%s) %s.append(%s, (int) %s);", operand.isNull(), WTF_8, target, stored);
                continue;
            }
            source.line(
                    "if (!%s) %s.append(%s, %s);",
                    operand.isNull(), appender, marksNulls ? forColumn(apply.operand(index), stored) : stored, target);
            if (marksNulls) {
                source.line("else %s.appendNull(%s);", appender, target);
            }
        }
        source.holdBytes(target);
        return Value.notNull(target);
    }

    private Value join(Expr.Apply apply, Value separator, Value array) {
        String text = newBytes();
        source.enter(apply.site());
        source.line("if (%s) throw Failures.nullArgument(\"values\");", array.isNull());
        source.line(
                "%s.join(%s, %s, %s);",
                source.field(new ValueText(apply.operand(1).type().element())), text, separator.code(), array.code());
        source.holdBytes(text);
        return Value.notNull(text);
    }

    private Value in(Expr.Apply apply, Value value) {
        String set = source.field(
                new ConstantSet(apply.operands().subList(1, apply.operands().size())));
        String stored = JavaType.of(apply.operand(0).type()).stored(value.code());
        return Value.plain(
                source.local(JavaType.BOOLEAN, "!" + value.isNull() + " && " + set + ".contains(" + stored + ")"),
                apply.type().nullable() ? value.isNull() : Value.NEVER);
    }

    private Value key(Expr.Apply apply, Value value) {
        JavaType java = JavaType.of(apply.type());
        String key = apply.type().kind() == Kind.DATE_TIME
                ? DateTimes.class.getName() + ".withoutKind(" + value.code() + ")"
                : (apply.type().kind() == Kind.INTERVAL ? Interval.class : Decimals.class).getName() + ".key("
                        + value.code() + ", " + newBytes() + ")";
        return Value.plain(source.local(java, value.isNull() + " ? " + java.zero() + " : " + key), value.isNull());
    }

    private Value fraction(Expr.Apply apply, List<Value> operands) {
        if (operands.isEmpty()) {
            return Value.notNull(source.local(
                    JavaType.DOUBLE,
                    source.field(new SplittableRandom(
                                    evaluation.branch(apply.site().start()).seed())) + ".nextDouble()"));
        }
        // The low bits, since the top ones choose buckets, which a sample must not leave empty.
        String bytes = operands.get(0).code();
        String hash = Words.class.getName() + ".hash(" + bytes + ".array(), 0, " + bytes + ".length())";
        return Value.notNull(
                source.local(JavaType.DOUBLE, "(double) (Long.reverse(" + hash + ") >>> 11) / (double) (1L << 53)"));
    }
}
