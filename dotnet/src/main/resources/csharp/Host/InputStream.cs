using System;
using System.IO;

namespace Tarn
{
    /// The file that Tarn is reading, wherever that is stored and however it is compressed.
    sealed class InputStream : Stream
    {
        Reader block = new Reader(new byte[0], 0, 0);
        long blockStart, length = -1;

        public override bool CanRead => true;
        public override bool CanSeek => true;
        public override bool CanWrite => false;
        public override long Length => length >= 0 ? length : length = Pipe.Ask(Reply.Measure, new Writer()).Long();

        public override long Position
        {
            get { return blockStart + block.At; }
            set
            {
                if (value < 0) throw new IOException("The position is before the start of the file.");
                if (value < blockStart || value > blockStart + block.End)
                {
                    block = new Reader(new byte[0], 0, 0);
                    blockStart = value;
                }
                block.At = (int)(value - blockStart);
            }
        }

        bool HasMore()
        {
            if (block.Left > 0) return true;
            blockStart = Position;
            block = Pipe.Ask(Reply.Read, new Writer().Long(blockStart));
            return block.Left > 0;
        }

        public override int ReadByte() => HasMore() ? block.Byte() : -1;

        /// It gives less only at the end, as a file does, which much code relies on.
        public override int Read(byte[] target, int at, int most)
        {
            int done = 0;
            while (done < most && HasMore())
            {
                int count = Math.Min(most - done, block.Left);
                Buffer.BlockCopy(block.Array, block.Skip(count), target, at + done, count);
                done += count;
            }
            return done;
        }

        /// Copies up to and with the next such byte, and says whether there was one.
        public bool CopyThrough(byte last, Writer target)
        {
            while (HasMore())
            {
                int found = Array.IndexOf(block.Array, last, block.At, block.Left);
                int count = found < 0 ? block.Left : found + 1 - block.At;
                target.Bytes(block.Array, block.Skip(count), count);
                if (found >= 0) return true;
            }
            return false;
        }

        public override long Seek(long offset, SeekOrigin origin) =>
            Position = offset + (origin == SeekOrigin.Begin ? 0 : origin == SeekOrigin.Current ? Position : Length);

        public override void Flush() { }
        public override void SetLength(long value) { throw new NotSupportedException(); }
        public override void Write(byte[] source, int at, int count) { throw new NotSupportedException(); }
    }
}
