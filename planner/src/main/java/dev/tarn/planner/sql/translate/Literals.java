package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.grammar.SqlParser.IntervalContext;
import dev.tarn.parser.sql.SqlText;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;

/** The values that a query spells out. */
record Literals(Context context) {
    static Argument text(String value) {
        return Argument.literal(Expr.Constant.of(value));
    }

    static Argument nothing() {
        return Argument.of(Expr.Constant.nullOf(Type.UNKNOWN));
    }

    Argument of(TerminalNode token) {
        return switch (token.getSymbol().getType()) {
            case SqlParser.NULL -> nothing();
            case SqlParser.TRUE, SqlParser.FALSE ->
                Argument.of(Expr.Constant.of(token.getSymbol().getType() == SqlParser.TRUE));
            case SqlParser.STRING -> text(SqlText.string(token));
            case SqlParser.HEX_STRING -> blob(token);
            case SqlParser.PARAMETER -> text(parameter(token));
            default -> number("", token);
        };
    }

    String parameter(TerminalNode token) {
        String name = token.getText().substring(1);
        return context.setting().parameters().entrySet().stream()
                .filter(given -> given.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> Context.error(
                        token,
                        "The parameter $" + name + " has no value.",
                        "Give it one with --param " + name + "=VALUE."));
    }

    private static Argument blob(TerminalNode token) {
        String digits = token.getText().substring(2, token.getText().length() - 1);
        if (digits.length() % 2 != 0) {
            throw Context.error(token, "A byte has two hexadecimal digits.", "Add a zero.");
        }
        return Argument.of(Boxing.constantOf(HexFormat.of().parseHex(digits), Type.BINARY));
    }

    /** The sign is part of it, so that the least integer of a type has that type. */
    static Argument number(String sign, TerminalNode token) {
        String digits = token.getText().replace("_", "");
        int precision = digits.replace(".", "").length();
        if (token.getSymbol().getType() == SqlParser.REAL || precision > Type.LONG_DECIMAL_DIGITS + 1) {
            return Argument.of(Expr.Constant.of(Double.parseDouble(sign + digits)));
        }
        var value = new BigDecimal(sign + digits);
        int bits = value.unscaledValue().bitLength();
        if (token.getSymbol().getType() == SqlParser.INTEGER && bits < Long.SIZE) {
            return Argument.literal(Expr.Constant.of(bits < Integer.SIZE ? Kind.INT : Kind.LONG, value.longValue()));
        }
        boolean isInteger = token.getSymbol().getType() == SqlParser.INTEGER;
        return Argument.of(
                (isInteger ? bits >= 2 * Long.SIZE : precision > Type.LONG_DECIMAL_DIGITS)
                        ? Expr.Constant.of(value.doubleValue())
                        : Boxing.constantOf(value, isInteger ? Type.HUGEINT : Type.decimal(precision, value.scale())));
    }

    /** {@code amount} is what stands after INTERVAL. Only seconds may have a fraction. */
    Expr interval(IntervalContext syntax, Argument amount) {
        if (syntax.UNIT().size() > 1) {
            throw Context.lacking(
                    syntax, "intervals with a range of units", "Write one such as INTERVAL '1 year 2 months'.");
        }
        return context.at(syntax, binder -> {
            if (syntax.UNIT().isEmpty()) {
                return binder.cast(amount.value(), Type.INTERVAL);
            }
            String units = syntax.UNIT(0).getText().toLowerCase(Locale.ROOT).replaceFirst("s?$", "s");
            if (units.equals("seconds") || units.equals("milliseconds")) {
                return binder.call("to_" + units, binder.cast(amount.value(), Type.DOUBLE));
            }
            Expr whole = amount.type().kind().isIntegral()
                    ? amount.value()
                    : binder.call("trunc", binder.cast(amount.value(), Type.DOUBLE));
            return binder.call(
                    "to_" + units,
                    binder.cast(whole, units.matches("hours|minutes|microseconds") ? Type.LONG : Type.INT));
        });
    }
}
