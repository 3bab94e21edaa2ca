using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;

// Despite their names these are classes, as they were in U-SQL.
namespace Microsoft.Analytics.Interfaces
{
    public abstract class IColumn
    {
        public abstract string Name { get; }
        public abstract Type Type { get; }
        public abstract object DefaultValue { get; }
        public virtual bool IsReadOnly => false;
    }

    public abstract class ISchema : IReadOnlyList<IColumn>
    {
        public abstract int Count { get; }
        public abstract IColumn this[int index] { get; }
        public abstract IRow Defaults { get; }
        public abstract int IndexOf(string column);
        public abstract IEnumerator<IColumn> GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public abstract class IRow
    {
        public abstract ISchema Schema { get; }
        public abstract T Get<T>(int index);
        public abstract T Get<T>(string name);
        public abstract IUpdatableRow AsUpdatable();
    }

    public abstract class IUpdatableRow
    {
        public abstract ISchema Schema { get; }
        public abstract T Get<T>(int index);
        public abstract T Get<T>(string name);
        public abstract void Set<T>(int index, T value);
        public abstract void Set<T>(string column, T value);
        public abstract IRow AsReadOnly();
    }

    public abstract class IRowset
    {
        public abstract ISchema Schema { get; }
        public abstract IEnumerable<IRow> Rows { get; }
    }

    public abstract class IUnstructuredReader
    {
        public abstract Stream BaseStream { get; }
        public abstract long Start { get; }
        public abstract long Length { get; }
        public abstract IEnumerable<Stream> Split(params byte[] rowdelimiter);
    }

    public abstract class IUnstructuredWriter
    {
        public abstract Stream BaseStream { get; }
    }
}
