package dev.tarn.functions.sql.cast;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.MapKeys;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import dev.tarn.core.vector.ValueView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Casts a list, a map or a struct part by part. Fields are matched by name, or by place if either struct has no names. */
final class NestedCast implements ValueCast {
    /** Fills one part of the result. */
    private record Part(ValueView source, ValueCast conversion, Kind kind, ValueCodec codec) {}

    private final Type to;
    private final boolean lenient;
    private final List<ValueView> sources;
    private final List<Part> parts = new ArrayList<>();
    private final Bytes scratch = new Bytes();

    private NestedCast(Type from, Type to, boolean lenient) {
        this.to = to;
        this.lenient = lenient;
        sources = from.arguments().stream().map(ValueView::new).toList();
    }

    static Optional<ValueCast> between(Type from, Type to, ValueCasts conversions) {
        var whole = new NestedCast(from, to, conversions.lenient());
        boolean becomesMap = from.kind() == Kind.RECORD && to.kind() == Kind.MAP;
        boolean exists = becomesMap
                ? whole.addEntries(from, conversions)
                : from.kind() == to.kind() && whole.addParts(from, conversions);
        return exists ? Optional.of(whole) : Optional.empty();
    }

    private boolean addParts(Type from, ValueCasts conversions) {
        boolean byPlace = from.kind() != Kind.RECORD
                || from.properties().contains("")
                || to.properties().contains("");
        if (byPlace && sources.size() != to.arguments().size()) {
            return false;
        }

        for (Type part : to.arguments()) {
            int place = byPlace ? parts.size() : placeOf(to.properties().get(parts.size()), from);

            if (!(place >= 0
                    ? add(sources.get(place), from.arguments().get(place), part, conversions)
                    : add(viewOf(Type.UNKNOWN, new Bytes().appendByte(0)), Type.UNKNOWN, part, conversions))) {
                return false;
            }
        }
        return parts.stream().anyMatch(part -> sources.contains(part.source()));
    }

    private boolean addEntries(Type struct, ValueCasts conversions) {
        for (int place = 0; place < sources.size(); place++) {
            var name = new Bytes();
            new ValueCodec(Type.STRING).append(Bytes.of(struct.properties().get(place)), name);
            if (!add(viewOf(Type.STRING, name), Type.STRING, to.element(), conversions)
                    || !add(
                            sources.get(place),
                            struct.arguments().get(place),
                            to.arguments().get(1),
                            conversions)) {
                return false;
            }
        }
        return !struct.properties().contains("");
    }

    private static ValueView viewOf(Type type, Bytes encoded) {
        var view = new ValueView(type);
        view.decode(encoded.array(), 0);
        return view;
    }

    private static int placeOf(String name, Type struct) {
        return IntStream.range(0, struct.properties().size())
                .filter(place -> struct.properties().get(place).equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    private boolean add(ValueView source, Type from, Type part, ValueCasts conversions) {
        return conversions
                .between(from, part)
                .map(conversion -> parts.add(new Part(source, conversion, part.kind(), new ValueCodec(part))))
                .isPresent();
    }

    @Override
    public long apply(long bits, Bytes value, Bytes target) {
        for (int at = 0; at < value.length(); ) {
            for (ValueView source : sources) {
                at = source.decode(value.array(), at);
            }
            for (Part part : parts) {
                append(part, target);
            }
        }
        return (to.kind() == Kind.MAP ? MapKeys.checked(to, target) : target).length();
    }

    private void append(Part part, Bytes target) {
        if (part.source().isNull()) {
            part.codec().appendNull(target);
            return;
        }
        try {
            long bits =
                    part.conversion().apply(part.source().bits(), part.source().content(), scratch.clear());
            if (part.kind().width() == 0) {
                part.codec().append(scratch, target);
            } else {
                part.codec().append(Column.canonical(part.kind(), bits), target);
            }
        } catch (BadValue bad) {
            if (!lenient) {
                throw bad;
            }
            part.codec().appendNull(target);
        }
    }
}
