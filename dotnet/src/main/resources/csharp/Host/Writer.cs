using System;
using System.Text;

namespace Tarn
{
    /// Appends little-endian values to bytes that grow.
    sealed class Writer
    {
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
            for (int shift = 0; shift < 32; shift += 8) Array[Length++] = (byte)(value >> shift);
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

        public Writer Text(string value)
        {
            int count = Encoding.UTF8.GetByteCount(value);
            Varint(count + 1).Reserve(count);
            Length += Encoding.UTF8.GetBytes(value, 0, value.Length, Array, Length);
            return this;
        }
    }
}
