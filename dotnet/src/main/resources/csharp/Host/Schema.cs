using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    sealed class Column : IColumn
    {
        /// The input's column that it passes on, or empty.
        public readonly string Source;
        readonly Type plain;

        public Column(string name, Type type, string source)
        {
            Name = name;
            Type = type;
            Source = source;
            DefaultValue = type.IsValueType ? Activator.CreateInstance(type) : null;
            plain = Nullable.GetUnderlyingType(type) ?? type;
        }

        public override string Name { get; }
        public override Type Type { get; }
        public override object DefaultValue { get; }
        public override bool IsReadOnly => Source != "";

        /// Returns the value, if the column can hold it.
        public object Check(object value)
        {
            if (value == null ? DefaultValue == null : value.GetType() == plain || plain.IsInstanceOfType(value)) return value;
            throw Mismatch("hold " + (value == null ? "null" : "a value of type " + Description.NameOf(value.GetType())));
        }

        public Exception Mismatch(string action) =>
            new InvalidCastException($"The column '{Name}' has type {Description.NameOf(Type)}, so it cannot {action}.");
    }

    sealed class Schema : ISchema
    {
        public readonly Column[] Columns;
        readonly Codec[] codecs;
        readonly Dictionary<string, int> indexes = new Dictionary<string, int>();

        public Schema(Reader source)
        {
            codecs = source.List(() => Codec.Parse(source));
            Columns = codecs.Select(codec => new Column(source.Text(), codec.Type, source.Text())).ToArray();
            for (int index = Count - 1; index >= 0; index--) indexes[Columns[index].Name] = index;
        }

        public override int Count => Columns.Length;

        public override IColumn this[int index] => Columns[index];

        public override IRow Defaults => new Row(this, Columns.Select(column => column.DefaultValue).ToArray());

        public override IEnumerator<IColumn> GetEnumerator() => Columns.Cast<IColumn>().GetEnumerator();

        public override int IndexOf(string column)
        {
            int index;
            return indexes.TryGetValue(column, out index) ? index : -1;
        }

        public int Find(string column)
        {
            int index = IndexOf(column);
            if (index >= 0) return index;
            throw new ArgumentException($"There is no column '{column}', only {string.Join(", ", Columns.Select(other => other.Name))}.");
        }

        public T Get<T>(object[] values, int index)
        {
            object value = values[index];
            if (value is T || (value == null && default(T) == null)) return (T)value;
            throw Columns[index].Mismatch($"give {(value == null ? "its null" : "its value")} as {Description.NameOf(typeof(T))}");
        }

        public object[] Read(Reader source, object[] values)
        {
            for (int index = 0; index < codecs.Length; index++) values[index] = codecs[index].Read(source);
            return values;
        }

        public void Write(Writer target, object[] values)
        {
            for (int index = 0; index < codecs.Length; index++) codecs[index].Write(target, values[index]);
        }
    }
}
