using System.Collections;
using System.Linq;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// The expressions of one SELECT. They take turns on each row, as code with static state expects.
    sealed class Evaluation : Operator
    {
        protected override string Culprit =>
            string.Join(", ", Calls[CallNumber].Operands.Take(Failure.MostValues).Select(Failure.Show));

        protected override IEnumerable Run(Reader request)
        {
            Input input = Inputs[0];
            input.Start(request);
            var row = new object[input.Schema.Count];
            for (RowNumber = 0; input.Next == Input.Mark.Row; RowNumber++)
            {
                input.Read(row);
                for (int number = 0; number < Calls.Length; number++) Output.Values[number] = Calls[CallNumber = number].On(row);
                Emit(Output.Values);
                yield return null;
            }
        }
    }

    sealed class Processing : Operator
    {
        IProcessor processor;

        protected override IEnumerable Run(Reader request)
        {
            Inputs[0].Start(request);
            processor = processor ?? Instantiate<IProcessor>();
            for (RowNumber = 0; Inputs[0].Next == Input.Mark.Row; RowNumber++)
            {
                Row row = Inputs[0].Read();
                PassThrough(row);
                IRow result = processor.Process(row, Output);
                if (result != null) Emit(result);
                yield return null;
            }
        }
    }

    sealed class Applying : Operator
    {
        readonly bool outer;
        IApplier applier;

        public Applying(bool outer) { this.outer = outer; }

        protected override IEnumerable Run(Reader request)
        {
            Inputs[0].Start(request);
            applier = applier ?? Instantiate<IApplier>();
            for (RowNumber = 0; Inputs[0].Next == Input.Mark.Row; RowNumber++)
            {
                bool needsRow = outer;
                foreach (object step in EmitAll(applier.Apply(Inputs[0].Read(), Output)))
                {
                    needsRow = false;
                    yield return step;
                }
                if (needsRow) EmitNulls();
                yield return null;
            }
        }
    }
}
