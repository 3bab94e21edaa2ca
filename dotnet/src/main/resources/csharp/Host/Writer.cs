using System;
using System.Text;

namespace Tarn
{
    /// Appends little-endian values to bytes that grow.
    sealed class Writer
    {
        /// Half a surrogate pair becomes ?, as it does in an expression that Tarn works out by itself.
        static readonly Encoding Utf8 = Encoding.GetEncoding("utf-8", EncoderFallback.ReplacementFallback, DecoderFallback.ReplacementFallback);

        public byte[] Array = new byte[64];
        public int Length;

        void Reserve(int count)
        {
            if (count > Array.Length - Length) System.Array.Resize(ref Array, checked(2 * Length + count));
        }

        public Writer Byte(byte value)
        {
            Reserve(1);
            Array[Length++] = value;
            return this;
        }

        public Writer Int(int value)
        {
            Reserve(sizeof(int));
            byte[] bytes = Array;
            int at = Length;
            bytes[at] = (byte)value;
            bytes[at + 1] = (byte)(value >> 8);
            bytes[at + 2] = (byte)(value >> 16);
            bytes[at + 3] = (byte)(value >> 24);
            Length = at + sizeof(int);
            return this;
        }

        public Writer Long(long value) => Int((int)value).Int((int)(value >> 32));

        Writer Varint(int value)
        {
            for (; value >= 0x80; value >>= 7) Byte((byte)(value | 0x80));
            return Byte((byte)value);
        }

        public Writer Bytes(byte[] source, int from, int count)
        {
            Reserve(count);
            Buffer.BlockCopy(source, from, Array, Length, count);
            Length += count;
            return this;
        }

        /// A value of varying width, whose length is one more than it has bytes, since 0 is null.
        public Writer Content(byte[] source, int count) => Varint(count + 1).Bytes(source, 0, count);

        /// Mono's encoder takes longer to set up than short ASCII takes to copy.
        bool TryShortAscii(string value)
        {
            if (value.Length + 1 >= 0x80) return false;
            Reserve(value.Length + 1);
            byte[] bytes = Array;
            int at = Length, seen = 0;
            bytes[at++] = (byte)(value.Length + 1);
            foreach (char unit in value)
            {
                seen |= unit;
                bytes[at++] = (byte)unit;
            }
            if (seen < 0x80) Length = at;
            return seen < 0x80;
        }

        public Writer Text(string value)
        {
            if (TryShortAscii(value)) return this;
            int count = Utf8.GetByteCount(value);
            Varint(count + 1).Reserve(count);
            Length += Utf8.GetBytes(value, 0, value.Length, Array, Length);
            return this;
        }
    }
}
