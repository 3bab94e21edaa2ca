using System;
using System.Collections;
using System.Linq;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// One use of user code in a vertex. A run is an iterator, which rests whenever a batch is full, so that the
    /// vertex's later operators can use this process meanwhile.
    abstract class Operator
    {
        protected const int BatchBytes = 256 << 10;

        protected Call[] Calls;
        protected Input[] Inputs;
        protected Schema Produced;
        protected UpdatableRow Output;
        protected readonly Writer Results = new Writer();

        /// Which call is at work, and on which row of the run, if Tarn could tell that row by its number.
        protected int CallNumber, RowNumber = -1;

        Reader definition;
        int batchRows, rows;
        IEnumerator run;

        public static Operator Open(Reader definition)
        {
            Operator opened = For(definition.Text());
            opened.definition = definition;
            return opened;
        }

        static Operator For(string role)
        {
            switch (role)
            {
                case "EVALUATE": return new Evaluation();
                case "PROCESS": return new Processing();
                case "CROSS_APPLY": return new Applying(outer: false);
                case "OUTER_APPLY": return new Applying(outer: true);
                case "REDUCE": return new Reducing();
                case "COMBINE": return new Combining();
                case "AGGREGATE": return new Aggregating();
                case "EXTRACT": return new Extraction();
                case "OUTPUT": return new Outputting();
                default: throw new ArgumentException(role);
            }
        }

        /// It yields after each row that it gives.
        protected abstract IEnumerable Run(Reader request);

        /// Such as "the row a = 1".
        protected virtual string Culprit => Inputs[0].Latest == null ? "" : "the row " + Inputs[0].Latest;

        /// Starts a run if there is a request, and replies with its next batch.
        public void Advance(Reader request)
        {
            bool more;
            try
            {
                if (Output == null) Define();
                if (request != null) run = Run(request).GetEnumerator();
                Results.Length = rows = 0;
                do more = run.MoveNext(); while (more && rows < batchRows && Results.Length < BatchBytes);
            }
            catch (Exception thrown)
            {
                Pipe.Send(Reply.Failed, new Writer().Int(CallNumber).Int(RowNumber).Text(Output == null ? "" : Culprit)
                    .Text(Failure.Explain(thrown)).Byte((byte)(thrown is OutOfMemoryException ? 1 : 0)));
                return;
            }
            Pipe.Send(more ? Reply.Part : Reply.Done, Results);
        }

        void Define()
        {
            batchRows = definition.Int();
            Calls = definition.List(() => new Call(definition));
            Inputs = definition.List(() => new Schema(definition)).Select((schema, side) => new Input(schema, side)).ToArray();
            Produced = new Schema(definition);
            Output = (UpdatableRow)Produced.Defaults.AsUpdatable();
        }

        protected T Instantiate<T>() where T : class
        {
            var instance = (T)Calls[0].On(null);
            if (instance == null) throw new NullReferenceException("The operator is null.");
            return instance;
        }

        /// Each row starts with the number of the one that it was made from.
        protected void Emit(object[] values)
        {
            Pipe.Pulse();
            Produced.Write(Results.Int(Math.Max(RowNumber, 0)), values);
            rows++;
        }

        protected void EmitNulls()
        {
            Results.Int(~RowNumber);
            rows++;
        }

        /// User code may also give back a row of its input.
        protected void Emit(IRow row) =>
            Emit(row.Schema == Produced
                ? ((Row)row).Values
                : Produced.Columns.Select(column => column.Check(row.Get<object>(column.Name))).ToArray());

        protected IEnumerable EmitAll(IEnumerable given)
        {
            foreach (IRow row in given ?? new IRow[0])
            {
                if (row != null) Emit(row);
                yield return null;
            }
        }

        /// Gives the READONLY columns their values.
        protected void PassThrough(Row row)
        {
            for (int index = 0; row != null && index < Produced.Count; index++)
            {
                Column column = Produced.Columns[index];
                int source = column.IsReadOnly ? row.Schema.IndexOf(column.Source) : -1;
                if (source >= 0) Output.Set(index, row.Values[source]);
            }
        }
    }
}
