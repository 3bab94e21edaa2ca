using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Microsoft.Analytics.Types.Sql
{
    /// SQL.ARRAY. Add is there for collection initialisers.
    public sealed class SqlArray<T> : IReadOnlyList<T>
    {
        readonly List<T> items;

        public SqlArray() { items = new List<T>(); }

        public SqlArray(IEnumerable<T> values) { items = new List<T>(values); }

        public int Count => items.Count;

        public T this[int index] => items[index];

        public void Add(T value) => items.Add(value);

        public bool Contains(T value) => items.Contains(value);

        public SqlArray<T> Append(T value) => new SqlArray<T>(items) { value };

        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public static class SqlArray
    {
        public static SqlArray<T> Create<T>(IEnumerable<T> values) => values == null ? null : new SqlArray<T>(values);

        public static SqlArray<T> Append<T>(SqlArray<T> array, T value) => array.Append(value);

        public static SqlArray<T> Append<T>(SqlArray<T> array, IEnumerable<T> values) => Create(array.Concat(values));
    }
}
