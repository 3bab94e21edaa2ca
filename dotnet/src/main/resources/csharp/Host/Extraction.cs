using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    sealed class Extraction : Operator
    {
        string file;
        SplitReader reader;

        protected override string Culprit => file + ", " + reader.Place;

        /// Each file has an extractor of its own, since one may keep what it has learnt from a header.
        protected override IEnumerable Run(Reader request)
        {
            file = request.Text();
            reader = new SplitReader(request.Long(), request.Long());
            Output = (UpdatableRow)Produced.Defaults.AsUpdatable();
            var leftovers = reader.IsWhole ? null : new LeftoverValues(Produced, reader);
            if (leftovers != null) Output.Watcher = leftovers.NoteSet;
            foreach (object step in EmitAll(Instantiate<IExtractor>().Extract(reader, Output)))
            {
                leftovers?.CheckRow();
                yield return step;
            }
        }
    }

    /// A range of a file. It has the rows whose delimiters before them start within it, and the first range has the first row.
    sealed class SplitReader : IUnstructuredReader
    {
        readonly InputStream file = new InputStream();
        readonly long end;

        public SplitReader(long start, long end)
        {
            Start = file.Position = start;
            this.end = end;
        }

        /// Negative before the first row.
        public long RowStart { get; private set; } = -1;

        public bool IsWhole => Start == 0 && end == long.MaxValue;

        public string Place => RowStart < 0 ? $"after {file.Position} bytes" : $"in the row at byte {RowStart}";

        public override long Start { get; }

        public override long Length => (end == long.MaxValue ? file.Length : end) - Start;

        public override Stream BaseStream
        {
            get
            {
                if (IsWhole) return file;
                throw new NotSupportedException(
                    "An extractor that uses both Split and BaseStream needs [SqlUserDefinedExtractor(AtomicFileProcessing = true)].");
            }
        }

        /// Without a delimiter, it gives lines.
        public override IEnumerable<Stream> Split(params byte[] rowdelimiter)
        {
            bool byLines = rowdelimiter == null || rowdelimiter.Length == 0;
            byte[] delimiter = byLines ? new[] { (byte)'\n' } : rowdelimiter;
            // Where such a delimiter starts can be told only from the start of the file.
            bool takesAll = OverlapsItself(delimiter);
            if (Start > 0 && (takesAll || NextRow(delimiter) == null)) yield break;
            while (takesAll || file.Position - delimiter.Length < end)
            {
                RowStart = file.Position;
                Writer row = NextRow(delimiter);
                if (row == null) yield break;
                if (byLines && row.Length > 0 && row.Array[row.Length - 1] == '\r') row.Length--;
                yield return new MemoryStream(row.Array, 0, row.Length, false);
            }
        }

        static bool OverlapsItself(byte[] delimiter) =>
            Enumerable.Range(1, delimiter.Length - 1).Any(shift => delimiter.Skip(shift).SequenceEqual(delimiter.Take(delimiter.Length - shift)));

        /// Null at the end of the file.
        Writer NextRow(byte[] delimiter)
        {
            var row = new Writer();
            while (file.CopyThrough(delimiter[delimiter.Length - 1], row))
            {
                int matched = 0;
                while (matched < delimiter.Length && matched < row.Length
                    && row.Array[row.Length - 1 - matched] == delimiter[delimiter.Length - 1 - matched]) matched++;
                if (matched == delimiter.Length)
                {
                    row.Length -= matched;
                    return row;
                }
            }
            return row.Length > 0 ? row : null;
        }
    }
}
