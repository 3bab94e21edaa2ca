using System;
using System.Collections;
using System.IO;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// Its results are the bytes of files. The end of a group is the end of a file.
    sealed class Outputting : Operator
    {
        IOutputter outputter;
        FileWriter file;

        protected override IEnumerable Run(Reader request)
        {
            Input input = Inputs[0];
            input.Start(request);
            while (input.Next != Input.Mark.End)
            {
                if (outputter == null)
                {
                    outputter = Instantiate<IOutputter>();
                    file = new FileWriter(new PipedStream(Results));
                }
                if (input.Next == Input.Mark.Row)
                {
                    outputter.Output(input.Read(), file);
                }
                else
                {
                    input.PassMark();
                    outputter.Close();
                    outputter = null;
                }
                yield return null;
            }
        }

        /// An outputter may write a whole file for one row, or when it is closed, and no message could hold that.
        sealed class PipedStream : OutputStream
        {
            public PipedStream(Writer target) : base(target) { }

            public override void Write(byte[] source, int at, int count)
            {
                for (int done = 0, part; done < count; done += part)
                {
                    base.Write(source, at + done, part = Math.Min(count - done, BatchBytes));
                    if (Target.Length < BatchBytes) continue;
                    Pipe.Send(Reply.Write, Target);
                    Target.Length = 0;
                }
            }
        }

        sealed class FileWriter : IUnstructuredWriter
        {
            public FileWriter(Stream stream) { BaseStream = stream; }
            public override Stream BaseStream { get; }
        }
    }

    /// It outlasts being closed, since outputters dispose of a writer over it after each row.
    class OutputStream : Stream
    {
        protected readonly Writer Target;
        long length;

        public OutputStream(Writer target) { Target = target; }

        public override bool CanRead => false;

        /// Only then does a writer look at the position, and leave out a byte order mark after the start.
        public override bool CanSeek => true;
        public override bool CanWrite => true;
        public override long Length => length;

        public override long Position
        {
            get { return length; }
            set { Seek(value, SeekOrigin.Begin); }
        }

        public override void Write(byte[] source, int at, int count)
        {
            Target.Bytes(source, at, count);
            length += count;
        }

        public override long Seek(long offset, SeekOrigin origin)
        {
            if (offset != (origin == SeekOrigin.Begin ? length : 0)) throw new NotSupportedException("An output is written from start to end.");
            return length;
        }

        public override void Flush() { }
        public override int Read(byte[] buffer, int at, int count) { throw new NotSupportedException(); }
        public override void SetLength(long value) { throw new NotSupportedException(); }
    }
}
