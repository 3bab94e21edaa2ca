package dev.tarn.connectors.avro;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.FieldPath;
import dev.tarn.connectors.values.StoredDecimals;
import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.connectors.values.Times;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.UnixTimes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** Makes the functions that take one column's value out of the library's generic records. See {@link StoredDecimals} for the note. */
record FieldReaders(@Nullable String scaleNote) {

    interface Reader {
        void read(Object datum, Converter value);
    }

    /** Empty if the path leads nowhere. One that passes through an array or a map gives a collection. */
    Optional<Reader> of(Schema schema, String path) {
        Optional<Reader> typed = typed(schema, path);
        return switch (schema.getType()) {
            case RECORD, ARRAY, MAP -> path.isEmpty() ? typed.map(reader -> orJson(schema, reader)) : typed;
            default -> typed;
        };
    }

    /** A string holds anything that has parts as its JSON, and a record fits nothing else but a struct. */
    private static Reader orJson(Schema schema, Reader collection) {
        boolean isRecord = schema.getType() == Schema.Type.RECORD;
        return (datum, value) -> {
            if (isRecord ? value.type().kind() != Kind.RECORD : value.type().kind() == Kind.STRING) {
                value.setText(AvroJson.of(schema, datum));
            } else {
                collection.read(datum, value);
            }
        };
    }

    private Optional<Reader> typed(Schema schema, String path) {
        return switch (schema.getType()) {
            case UNION -> ofUnion(schema, path);
            case ARRAY ->
                of(schema.getElementType(), path)
                        .map(FieldReaders::ofArray)
                        .map(array -> path.isEmpty() && AvroSqlTypes.holdsEntries(schema)
                                ? orEntries(schema.getElementType(), array)
                                : array);
            case RECORD -> path.isEmpty() ? Optional.of(ofRecord(schema)) : ofField(schema, path);
            case MAP -> of(schema.getValueType(), path).map(FieldReaders::ofMap);
            default -> path.isEmpty() ? Optional.of(ofValue(schema)) : ofField(schema, path);
        };
    }

    private Optional<Reader> ofUnion(Schema union, String path) {
        List<Optional<Reader>> branches =
                union.getTypes().stream().map(branch -> of(branch, path)).toList();
        if (branches.stream().allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        Reader absent = (datum, value) -> value.setNull();
        return Optional.of((datum, value) -> branches.get(GenericData.get().resolveUnion(union, datum))
                .orElse(absent)
                .read(datum, value));
    }

    private Optional<Reader> ofField(Schema schema, String path) {
        List<Schema.Field> fields = schema.getType() == Schema.Type.RECORD ? schema.getFields() : List.of();
        return FieldPath.among(fields.stream().map(Schema.Field::name).toList(), path)
                .flatMap(step -> of(fields.get(step.index()).schema(), step.rest())
                        .map(inner -> (datum, value) -> inner.read(((IndexedRecord) datum).get(step.index()), value)));
    }

    /** They are made at their first use, since a record may hold itself. */
    private Supplier<List<Reader>> ofFields(Schema record) {
        List<Reader> readers = new ArrayList<>();
        return () -> {
            if (readers.isEmpty()) {
                record.getFields()
                        .forEach(
                                field -> readers.add(of(field.schema(), "").orElse((datum, value) -> value.setNull())));
            }
            return readers;
        };
    }

    private Reader ofRecord(Schema record) {
        Supplier<List<Reader>> fields = ofFields(record);
        return (datum, value) -> {
            value.startCollection(Kind.RECORD);
            for (Schema.Field field : record.getFields()) {
                Converter part = value.field(field.name());
                if (part != null) {
                    fields.get().get(field.pos()).read(((IndexedRecord) datum).get(field.pos()), part);
                }
            }
            value.endCollection();
        };
    }

    private Reader orEntries(Schema entry, Reader array) {
        Supplier<List<Reader>> fields = ofFields(entry);
        return (datum, value) -> {
            if (value.type().kind() != Kind.MAP) {
                array.read(datum, value);
                return;
            }
            value.startCollection(Kind.MAP);
            for (Object item : (Collection<?>) datum) {
                fields.get().get(0).read(((IndexedRecord) item).get(0), value.nextPart());
                fields.get().get(1).read(((IndexedRecord) item).get(1), value.nextPart());
            }
            value.endCollection();
        };
    }

    private static Reader ofArray(Reader element) {
        return (datum, value) -> {
            value.startCollection(Kind.ARRAY);
            ((Collection<?>) datum).forEach(item -> element.read(item, value.nextPart()));
            value.endCollection();
        };
    }

    private static Reader ofMap(Reader mapped) {
        return (datum, value) -> {
            value.startCollection(Kind.MAP);
            ((Map<?, ?>) datum).forEach((key, item) -> {
                value.nextPart().setText(key.toString());
                mapped.read(item, value.nextPart());
            });
            value.endCollection();
        };
    }

    private Reader ofValue(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> (datum, value) -> value.setNull();
            case BOOLEAN -> (datum, value) -> value.setBoolean((Boolean) datum);
            case INT, LONG -> ofInteger(schema);
            case FLOAT, DOUBLE ->
                (datum, value) -> value.setReal(((Number) datum).doubleValue(), datum instanceof Float);
            default -> ofBytes(schema);
        };
    }

    private static Reader ofInteger(Schema schema) {
        Kind meaning = AvroSqlTypes.scalarOf(schema).kind();
        long units = meaning != Kind.TIME
                ? AvroTypes.timeUnits(schema)
                : schema.getType() == Schema.Type.INT ? UnixTimes.MILLIS : UnixTimes.MICROS;
        return (datum, value) -> {
            long count = ((Number) datum).longValue();
            if (meaning == Kind.DATE) {
                Times.setDate(value, count);
            } else if (meaning.hasSqlDate()) {
                Times.setTimestamp(value, meaning, count, units);
            } else if (meaning == Kind.TIME && value.isForSql()) {
                Times.setTimeOfDay(value, count, units);
            } else {
                value.setInteger(count);
            }
        };
    }

    private Reader ofBytes(Schema schema) {
        var bytes = new Bytes();
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            var decimals = new StoredDecimals(decimal.getScale(), scaleNote);
            return (datum, value) -> decimals.convert(copy(datum, bytes).array(), 0, bytes.length(), value);
        }
        if (schema.getType() == Schema.Type.BYTES || schema.getType() == Schema.Type.FIXED) {
            boolean isGuid = AvroTypes.logicalName(schema).equals("uuid");
            boolean isInterval = AvroTypes.logicalName(schema).equals("duration");
            return (datum, value) -> {
                if (isInterval && value.isForSql()) {
                    StoredIntervals.convert(copy(datum, bytes).array(), 0, value);
                } else {
                    value.setBytes(copy(datum, bytes).array(), 0, bytes.length(), isGuid);
                }
            };
        }
        return (datum, value) -> value.setText(copy(datum, bytes).array(), 0, bytes.length());
    }

    /** An enum gives its symbol. */
    private static Bytes copy(Object datum, Bytes target) {
        target.clear();
        if (datum instanceof Utf8 text) {
            return target.appendExactly(text.getBytes(), 0, text.getByteLength());
        }
        if (datum instanceof ByteBuffer buffer) {
            return target.appendExactly(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
        }
        return datum instanceof GenericFixed fixed ? target.append(fixed.bytes()) : target.append(datum.toString());
    }
}
