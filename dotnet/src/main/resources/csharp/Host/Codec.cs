using System;
using System.Linq;

namespace Tarn
{
    /// Reads and writes the values of one type, in the encoding of Tarn's rows. See ValueCodec.java.
    abstract class Codec
    {
        public Type Type { get; protected set; }

        public abstract object Read(Reader source);

        public abstract void Write(Writer target, object value);

        public static Codec Parse(Reader source)
        {
            string kind = source.Text(), name = source.Text();
            bool nullable = source.Byte() != 0;
            Codec[] parts = source.List(() => Parse(source));
            switch (kind)
            {
                case "ARRAY": return Generic(typeof(ArrayCodec<>), parts);
                case "MAP": return Generic(typeof(MapCodec<,>), parts);
                case "ROWS": return new RowsCodec(parts);
                case "USER_DEFINED":
                    return (Codec)Activator.CreateInstance(typeof(UserTypeCodec<>).MakeGenericType(Assemblies.TypeNamed(name)));
                default: return ScalarCodecs.Of(kind, nullable);
            }
        }

        static Codec Generic(Type definition, Codec[] parts) =>
            (Codec)Activator.CreateInstance(definition.MakeGenericType(parts.Select(part => part.Type).ToArray()), parts);
    }

    /// For values that have their length before them.
    abstract class VaryingCodec : Codec
    {
        readonly Writer content = new Writer();

        protected abstract object Decode(Reader source);

        protected abstract void Encode(Writer target, object value);

        public sealed override object Read(Reader source)
        {
            int length = source.Varint() - 1;
            return length < 0 ? null : Decode(new Reader(source.Array, source.Skip(length), source.At));
        }

        public sealed override void Write(Writer target, object value)
        {
            if (value == null)
            {
                target.Byte(0);
                return;
            }
            content.Length = 0;
            Encode(content, value);
            target.Content(content.Array, content.Length);
        }
    }
}
