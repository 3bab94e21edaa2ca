using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Tarn
{
    static class ScalarCodecs
    {
        /// By the names of Kind.java.
        public static readonly Dictionary<string, Type> Types = new Dictionary<string, Type>
        {
            { "BOOL", typeof(bool) }, { "CHAR", typeof(char) }, { "SBYTE", typeof(sbyte) }, { "BYTE", typeof(byte) },
            { "SHORT", typeof(short) }, { "USHORT", typeof(ushort) }, { "INT", typeof(int) }, { "UINT", typeof(uint) },
            { "LONG", typeof(long) }, { "ULONG", typeof(ulong) }, { "FLOAT", typeof(float) }, { "DOUBLE", typeof(double) },
            { "DECIMAL", typeof(decimal) }, { "DATE_TIME", typeof(DateTime) }, { "GUID", typeof(Guid) },
            { "STRING", typeof(string) }, { "BINARY", typeof(byte[]) },
        };

        public static Codec Of(string kind, bool nullable)
        {
            Type plain = Types[kind];
            Type type = nullable && plain.IsValueType ? typeof(Nullable<>).MakeGenericType(plain) : plain;
            switch (kind)
            {
                case "STRING": return new TextCodec();
                case "BINARY": return new BinaryCodec();
                case "GUID": return new GuidCodec(type);
                case "DECIMAL": return new DecimalCodec(type);
                default: return new FixedCodec(type, Type.GetTypeCode(plain), nullable);
            }
        }
    }

    sealed class FixedCodec : Codec
    {
        // A column has one NaN and one zero.
        const int FloatNaN = -1 << 22;
        const long DoubleNaN = -1L << 51;

        readonly TypeCode code;
        readonly bool nullable;

        public FixedCodec(Type type, TypeCode code, bool nullable)
        {
            Type = type;
            this.code = code;
            this.nullable = nullable;
        }

        public override object Read(Reader source)
        {
            if (nullable && source.Byte() == 0) return null;
            switch (code)
            {
                case TypeCode.Boolean: return source.Int() != 0;
                case TypeCode.Char: return (char)source.Int();
                case TypeCode.SByte: return (sbyte)source.Int();
                case TypeCode.Byte: return (byte)source.Int();
                case TypeCode.Int16: return (short)source.Int();
                case TypeCode.UInt16: return (ushort)source.Int();
                case TypeCode.Int32: return source.Int();
                case TypeCode.UInt32: return (uint)source.Long();
                case TypeCode.Int64: return source.Long();
                case TypeCode.UInt64: return (ulong)source.Long();
                case TypeCode.Single: return BitConverter.ToSingle(source.Array, source.Skip(sizeof(float)));
                case TypeCode.Double: return BitConverter.Int64BitsToDouble(source.Long());
                default:
                    ulong bits = (ulong)(source.Long() ^ long.MinValue);
                    return new DateTime((long)(bits >> 2), (DateTimeKind)(bits & 3));
            }
        }

        public override void Write(Writer target, object value)
        {
            if (nullable) target.Byte((byte)(value == null ? 0 : 1));
            if (nullable && value == null) return;
            switch (code)
            {
                case TypeCode.Int32: target.Int((int)value); break;
                case TypeCode.UInt32: target.Long((uint)value); break;
                case TypeCode.Int64: target.Long((long)value); break;
                case TypeCode.UInt64: target.Long((long)(ulong)value); break;
                case TypeCode.Single: target.Int(BitsOf((float)value)); break;
                case TypeCode.Double: target.Long(BitsOf((double)value)); break;
                case TypeCode.DateTime: target.Long(BitsOf((DateTime)value)); break;
                default: target.Int(((IConvertible)value).ToInt32(null)); break;
            }
        }

        static int BitsOf(float value) =>
            float.IsNaN(value) ? FloatNaN : value == 0 ? 0 : BitConverter.ToInt32(BitConverter.GetBytes(value), 0);

        static long BitsOf(double value) => double.IsNaN(value) ? DoubleNaN : value == 0 ? 0 : BitConverter.DoubleToInt64Bits(value);

        static long BitsOf(DateTime value) => (value.Ticks << 2 | (long)value.Kind) ^ long.MinValue;
    }

    sealed class TextCodec : Codec
    {
        public TextCodec() { Type = typeof(string); }

        public override object Read(Reader source)
        {
            int length = source.Varint() - 1;
            return length < 0 ? null : source.Text(length);
        }

        public override void Write(Writer target, object value)
        {
            if (value == null) target.Byte(0);
            else target.Text((string)value);
        }
    }

    sealed class BinaryCodec : VaryingCodec
    {
        public BinaryCodec() { Type = typeof(byte[]); }

        protected override object Decode(Reader source)
        {
            var bytes = new byte[source.Left];
            Buffer.BlockCopy(source.Array, source.At, bytes, 0, bytes.Length);
            return bytes;
        }

        protected override void Encode(Writer target, object value) => target.Bytes((byte[])value, 0, ((byte[])value).Length);
    }

    sealed class GuidCodec : VaryingCodec
    {
        /// A column has the bytes in the order of the text.
        static readonly int[] Order = { 3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15 };

        public GuidCodec(Type type) { Type = type; }

        protected override object Decode(Reader source) => new Guid(Order.Select(at => source.Array[source.At + at]).ToArray());

        protected override void Encode(Writer target, object value)
        {
            byte[] bytes = ((Guid)value).ToByteArray();
            foreach (int at in Order) target.Byte(bytes[at]);
        }
    }

    /// Decimals.java describes the bytes.
    sealed class DecimalCodec : VaryingCodec
    {
        const int Zero = 0x80, Bias = 0xC0, HeadDigits = 18, AllDigits = 29, HeadBytes = 8, TailBytes = 5;

        public DecimalCodec(Type type) { Type = type; }

        protected override object Decode(Reader source)
        {
            bool negative = source.Array[source.At] < Zero;
            long exponent = Take(source, 1, negative), head = Take(source, HeadBytes, negative);
            long tail = head % 2 == 0 ? 0 : Take(source, TailBytes, negative);
            byte scale = source.Byte();
            string digits = (head / 2).ToString("D18") + tail.ToString("D11");
            int[] words = decimal.GetBits(exponent == Zero ? 0 : decimal.Parse(digits.Substring(0, (int)exponent - Bias + scale)));
            return new decimal(words[0], words[1], words[2], negative, scale);
        }

        protected override void Encode(Writer target, object value)
        {
            var number = (decimal)value;
            int[] words = decimal.GetBits(number);
            var scale = (byte)(words[3] >> 16);
            string digits = new decimal(words[0], words[1], words[2], false, 0).ToString(CultureInfo.InvariantCulture);
            string padded = digits.PadRight(AllDigits, '0');
            long tail = long.Parse(padded.Substring(HeadDigits));
            Put(target, number == 0 ? Zero : Bias + digits.Length - scale, 1, number < 0);
            Put(target, 2 * long.Parse(padded.Substring(0, HeadDigits)) + Math.Sign(tail), HeadBytes, number < 0);
            if (tail > 0) Put(target, tail, TailBytes, number < 0);
            target.Byte(scale);
        }

        static long Take(Reader source, int count, bool inverted)
        {
            long value = 0;
            while (count-- > 0) value = value << 8 | (byte)(inverted ? ~source.Byte() : source.Byte());
            return value;
        }

        static void Put(Writer target, long value, int count, bool inverted)
        {
            while (count-- > 0) target.Byte((byte)((inverted ? ~value : value) >> 8 * count));
        }
    }
}
