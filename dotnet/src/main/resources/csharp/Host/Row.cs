using System;
using System.Linq;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// It does not change, so user code may keep it.
    sealed class Row : IRow
    {
        public readonly object[] Values;
        readonly Schema schema;

        public Row(Schema schema, object[] values)
        {
            this.schema = schema;
            Values = values;
        }

        public override ISchema Schema => schema;
        public override T Get<T>(int index) => schema.Get<T>(Values, index);
        public override T Get<T>(string name) => Get<T>(schema.Find(name));
        public override IUpdatableRow AsUpdatable() => new UpdatableRow(schema, (object[])Values.Clone());

        public override string ToString() =>
            string.Join(", ", schema.Take(Failure.MostValues).Select((column, index) => column.Name + " = " + Failure.Show(Values[index])));
    }

    /// As in U-SQL, a value stays until it is set again.
    sealed class UpdatableRow : IUpdatableRow
    {
        public readonly object[] Values;
        readonly Schema schema;

        /// If there is one, it is told the index of each column that is set.
        public Action<int> Watcher;

        public UpdatableRow(Schema schema, object[] values)
        {
            this.schema = schema;
            Values = values;
        }

        public override ISchema Schema => schema;
        public override T Get<T>(int index) => schema.Get<T>(Values, index);
        public override T Get<T>(string name) => Get<T>(schema.Find(name));
        public override void Set<T>(string column, T value) => Set(schema.Find(column), value);
        public override IRow AsReadOnly() => new Row(schema, (object[])Values.Clone());

        public override void Set<T>(int index, T value)
        {
            Values[index] = schema.Columns[index].Check(value);
            Watcher?.Invoke(index);
        }
    }
}
