using System;
using System.Collections.Generic;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// One of an operator's inputs: rows and the ends of groups, which it fetches block by block.
    sealed class Input
    {
        public enum Mark : byte { Row, EndOfGroup, End }

        public readonly Schema Schema;
        readonly int side;
        Reader block;

        public Input(Schema schema, int side)
        {
            Schema = schema;
            this.side = side;
        }

        /// The row that was read last, which is the one to blame for a failure.
        public Row Latest { get; private set; }

        public void Start(Reader first)
        {
            block = first;
            Latest = null;
        }

        public Mark Next
        {
            get
            {
                if (block == null || block.Left == 0) block = Pipe.Ask(Reply.Read, new Writer().Long(side));
                return (Mark)block.Array[block.At];
            }
        }

        /// Comes after Next, as Read does.
        public void PassMark() => block.At++;

        public object[] Read(object[] values)
        {
            Pipe.Pulse();
            PassMark();
            return Schema.Read(block, values);
        }

        public Row Read() => Latest = new Row(Schema, Read(new object[Schema.Count]));
    }

    sealed class Group : IRowset
    {
        /// Null if the group is empty.
        public readonly Row First;
        readonly Input input;
        bool isTaken, hasEnded;

        public Group(Input input)
        {
            this.input = input;
            First = input.Next == Input.Mark.Row ? input.Read() : null;
        }

        public override ISchema Schema => input.Schema;

        public override IEnumerable<IRow> Rows
        {
            get
            {
                if (isTaken) throw new InvalidOperationException("A rowset can be read only once. Keep its rows with ToList().");
                isTaken = true;
                if (First != null) yield return First;
                while (!hasEnded && input.Next == Input.Mark.Row) yield return input.Read();
            }
        }

        public void End()
        {
            while (input.Next == Input.Mark.Row) input.Read();
            input.PassMark();
            hasEnded = true;
        }
    }
}
