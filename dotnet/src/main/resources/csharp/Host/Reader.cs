using System;
using System.Text;

namespace Tarn
{
    /// Takes little-endian values from a range of bytes.
    sealed class Reader
    {
        public readonly byte[] Array;
        public readonly int End;
        public int At;

        public Reader(byte[] array, int from, int end)
        {
            Array = array;
            At = from;
            End = end;
        }

        public int Left => End - At;

        public byte Byte() => Array[At++];

        public int Int() => Array[At++] | Array[At++] << 8 | Array[At++] << 16 | Array[At++] << 24;

        public long Long() => (uint)Int() | (long)Int() << 32;

        public int Varint()
        {
            int value = 0;
            for (int shift = 0; ; shift += 7)
            {
                byte next = Byte();
                value |= (next & 0x7F) << shift;
                if (next < 0x80) return value;
            }
        }

        /// Returns where the bytes that it has passed start.
        public int Skip(int count) => (At += count) - count;

        public string Text() => Text(Varint() - 1);

        public string Text(int length) => Encoding.UTF8.GetString(Array, Skip(length), length);

        public T[] List<T>(Func<T> item)
        {
            var items = new T[Int()];
            for (int index = 0; index < items.Length; index++) items[index] = item();
            return items;
        }
    }
}
