package dev.tarn.planner.source;

import dev.tarn.core.error.Wording;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connector;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.functions.dotnet.format.Culture;
import dev.tarn.functions.dotnet.format.Formats;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The values that a script gives to some of a format's {@link FormatParameters}. */
public final class FormatArguments {
    private final String format;
    private final Map<String, Argument> arguments = new HashMap<>();

    /** It has one value, unless its parameter takes a list. */
    private record Argument(List<Expr.Constant> values, Span span) {}

    /** The format is one of {@link FormatParameters#TEXT_FORMATS}, or a connector's name. */
    public FormatArguments(String format) {
        this.format = format;
    }

    public String format() {
        return format;
    }

    /** Returns false if the parameter already has a value. */
    public boolean add(String name, List<Expr.Constant> values, Span span) {
        if (arguments.putIfAbsent(name, new Argument(values, span)) != null) {
            return false;
        }
        String text = text(name, "");
        if (name.equals("culture") && !text.isEmpty()) {
            Sites.blame(span, () -> Culture.named(text));
        } else if (name.equals("dateTimeFormat") && !text.isEmpty()) {
            Sites.blame(span, () -> Formats.format(new DateTime(0, DateTime.UNSPECIFIED), text, null));
        }
        return true;
    }

    public boolean isText() {
        return FormatParameters.TEXT_FORMATS.contains(format);
    }

    /** That of the files that it writes, with no dot. */
    public String extension() {
        return isText()
                ? format.toLowerCase(Locale.ROOT)
                : Connectors.named(Connectors.outputs(), format).orElseThrow().extension();
    }

    Format inputFormat() {
        return isText() ? new TextOptions(this, false).format() : named(Connectors.inputs());
    }

    public Format outputFormat() {
        return isText() ? new TextOptions(this, true).format() : named(Connectors.outputs());
    }

    private Format.Named named(List<? extends Connector> connectors) {
        Map<String, String> texts = new HashMap<>();
        Connectors.named(connectors, format)
                .orElseThrow()
                .parameters()
                .forEach((name, parameter) ->
                        given(name).ifPresent(value -> texts.put(name, textOf(value, parameter))));
        return new Format.Named(format, texts);
    }

    private static String textOf(Expr.Constant value, Connector.Parameter parameter) {
        return switch (parameter) {
            case TEXT, FILE -> value.text();
            case INTEGER -> Long.toString(value.bits());
            case BOOLEAN -> Boolean.toString(value.bits() != 0);
        };
    }

    /** Empty if the script does not give it. */
    public Optional<Span> spanOf(String name) {
        return Optional.ofNullable(arguments.get(name)).map(Argument::span);
    }

    Optional<Expr.Constant> given(String name) {
        return all(name).stream().findFirst();
    }

    List<Expr.Constant> all(String name) {
        return Stream.ofNullable(arguments.get(name))
                .flatMap(argument -> argument.values().stream())
                .filter(value -> !value.absent())
                .toList();
    }

    List<String> texts(String name) {
        return all(name).stream().map(Expr.Constant::text).toList();
    }

    public long bits(String name, long byDefault) {
        return given(name).map(Expr.Constant::bits).orElse(byDefault);
    }

    public boolean isSet(String name) {
        return bits(name, 0) != 0;
    }

    public String text(String name, String byDefault) {
        return given(name).map(Expr.Constant::text).orElse(byDefault);
    }

    ScriptError wrong(String name, String problem, String fix) {
        return wrong(name, problem, Wording.of(fix));
    }

    ScriptError wrong(String name, String problem, Wording fix) {
        return Sites.errorAt(spanOf(name).orElseThrow(), problem, fix);
    }
}
