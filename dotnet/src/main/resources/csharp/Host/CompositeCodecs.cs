using System;
using System.Collections;
using System.IO;
using System.Reflection;
using Microsoft.Analytics.Interfaces;
using Microsoft.Analytics.Types.Sql;

namespace Tarn
{
    sealed class ArrayCodec<T> : VaryingCodec
    {
        readonly Codec elements;

        public ArrayCodec(Codec elements)
        {
            Type = typeof(SqlArray<T>);
            this.elements = elements;
        }

        protected override object Decode(Reader source)
        {
            var array = new SqlArray<T>();
            while (source.Left > 0) array.Add((T)elements.Read(source));
            return array;
        }

        protected override void Encode(Writer target, object value)
        {
            foreach (T element in (SqlArray<T>)value) elements.Write(target, element);
        }
    }

    sealed class MapCodec<K, V> : VaryingCodec
    {
        readonly Codec keys, values;

        public MapCodec(Codec keys, Codec values)
        {
            Type = typeof(SqlMap<K, V>);
            this.keys = keys;
            this.values = values;
        }

        protected override object Decode(Reader source)
        {
            var map = new SqlMap<K, V>();
            while (source.Left > 0) map.Add((K)keys.Read(source), (V)values.Read(source));
            return map;
        }

        protected override void Encode(Writer target, object value)
        {
            foreach (var entry in (SqlMap<K, V>)value)
            {
                keys.Write(target, entry.Key);
                values.Write(target, entry.Value);
            }
        }
    }

    /// A sequence of values, pairs or tuples, on its way to EXPLODE.
    sealed class RowsCodec : VaryingCodec
    {
        readonly Codec[] columns;

        public RowsCodec(Codec[] columns)
        {
            Type = typeof(IEnumerable);
            this.columns = columns;
        }

        protected override object Decode(Reader source) { throw new NotSupportedException("Only EXPLODE reads rows."); }

        protected override void Encode(Writer target, object value)
        {
            foreach (object item in (IEnumerable)value)
            {
                for (int index = 0; index < columns.Length; index++)
                {
                    columns[index].Write(target, columns.Length == 1 ? item : PartOf(item, index));
                }
            }
        }

        static object PartOf(object item, int index) =>
            (item.GetType().GetProperty("Item" + (index + 1)) ?? item.GetType().GetProperty(index == 0 ? "Key" : "Value")).GetValue(item);
    }

    /// A type that its own formatter stores.
    sealed class UserTypeCodec<T> : VaryingCodec
    {
        readonly IFormatter<T> formatter = (IFormatter<T>)Activator.CreateInstance(
            typeof(T).GetCustomAttribute<SqlUserDefinedTypeAttribute>().Formatter, true);

        readonly Context context = new Context();

        public UserTypeCodec() { Type = typeof(T); }

        protected override object Decode(Reader source) =>
            formatter.Deserialize(new ColumnReader(new MemoryStream(source.Array, source.At, source.Left, false)), context);

        protected override void Encode(Writer target, object value) =>
            formatter.Serialize((T)value, new ColumnWriter(new OutputStream(target)), context);

        sealed class Context : ISerializationContext
        {
            public override SerializationContextState State => SerializationContextState.Intermediate;
            public override IColumn Column { get; } = new Column(typeof(T).Name, typeof(T), "");
        }

        sealed class ColumnReader : IColumnReader
        {
            public ColumnReader(Stream stream) { BaseStream = stream; }
            public override Stream BaseStream { get; }
        }

        sealed class ColumnWriter : IColumnWriter
        {
            public ColumnWriter(Stream stream) { BaseStream = stream; }
            public override Stream BaseStream { get; }
        }
    }
}
