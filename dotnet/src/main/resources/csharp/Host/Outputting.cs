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
                    file = new FileWriter(new OutputStream(Results));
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

        sealed class FileWriter : IUnstructuredWriter
        {
            public FileWriter(Stream stream) { BaseStream = stream; }
            public override Stream BaseStream { get; }
        }
    }

    /// It outlasts being closed, since outputters dispose of a writer over it after each row.
    sealed class OutputStream : Stream
    {
        readonly Writer target;
        long length;

        public OutputStream(Writer target) { this.target = target; }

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
            target.Bytes(source, at, count);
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
