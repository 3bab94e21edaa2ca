using System;
using System.IO;

namespace Microsoft.Analytics.Interfaces
{
    public sealed class SqlUserDefinedTypeAttribute : Attribute
    {
        public SqlUserDefinedTypeAttribute(Type formatter) { Formatter = formatter; }

        public Type Formatter { get; }
    }

    public interface IFormatter<T>
    {
        void Serialize(T instance, IColumnWriter writer, ISerializationContext context);
        T Deserialize(IColumnReader reader, ISerializationContext context);
    }

    public abstract class IColumnWriter { public abstract Stream BaseStream { get; } }

    public abstract class IColumnReader { public abstract Stream BaseStream { get; } }

    public enum SerializationContextState { Intermediate, Persistence }

    public abstract class ISerializationContext
    {
        public abstract SerializationContextState State { get; }
        public abstract IColumn Column { get; }
    }
}
