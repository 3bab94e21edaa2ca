using System;
using System.Collections;
using System.Collections.Generic;

namespace Microsoft.Analytics.Types.Sql
{
    /// SQL.MAP, whose entries are in the order of their keys. Add is there for collection initialisers.
    public sealed class SqlMap<K, V> : IEnumerable<KeyValuePair<K, V>>
    {
        static readonly IComparer<K> Order =
            typeof(K) == typeof(string) ? (IComparer<K>)Comparer<string>.Create(SqlMap.CompareCodePoints)
            : typeof(K) == typeof(byte[]) ? (IComparer<K>)Comparer<byte[]>.Create(SqlMap.CompareBytes)
            : Comparer<K>.Default;

        readonly SortedDictionary<K, V> entries = new SortedDictionary<K, V>(Order);

        public SqlMap() { }

        public SqlMap(IEnumerable<KeyValuePair<K, V>> pairs)
        {
            foreach (var pair in pairs) Add(pair.Key, pair.Value);
        }

        public int Count => entries.Count;

        public SqlArray<K> Keys => new SqlArray<K>(entries.Keys);

        public SqlArray<V> Values => new SqlArray<V>(entries.Values);

        /// A missing key gives null.
        public V this[K key]
        {
            get
            {
                V value;
                TryGetValue(key, out value);
                return value;
            }
        }

        public void Add(K key, V value) => entries.Add(key, value);

        public bool ContainsKey(K key) => entries.ContainsKey(key);

        public bool TryGetValue(K key, out V value) => entries.TryGetValue(key, out value);

        public SqlMap<K, V> Update(K key, V value) => Update(new[] { new KeyValuePair<K, V>(key, value) });

        public SqlMap<K, V> Update(IEnumerable<KeyValuePair<K, V>> pairs)
        {
            var copy = new SqlMap<K, V>(this);
            foreach (var pair in pairs) copy.entries[pair.Key] = pair.Value;
            return copy;
        }

        public IEnumerator<KeyValuePair<K, V>> GetEnumerator() => entries.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public static class SqlMap
    {
        public static SqlMap<K, V> Create<K, V>(IEnumerable<KeyValuePair<K, V>> pairs) =>
            pairs == null ? null : new SqlMap<K, V>(pairs);

        public static SqlMap<K, V> Update<K, V>(SqlMap<K, V> map, K key, V value) => map.Update(key, value);

        /// The order of UTF-8, in which surrogates come after all other characters.
        internal static int CompareCodePoints(string left, string right)
        {
            for (int at = 0; at < left.Length && at < right.Length; at++)
            {
                if (left[at] != right[at]) return Rank(left[at]) - Rank(right[at]);
            }
            return left.Length - right.Length;
        }

        static int Rank(char unit) => char.IsSurrogate(unit) ? unit + char.MaxValue : unit;

        internal static int CompareBytes(byte[] left, byte[] right) =>
            string.CompareOrdinal(BitConverter.ToString(left), BitConverter.ToString(right));
    }
}
