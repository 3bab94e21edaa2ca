using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// Each input has a group for each key, which may be empty.
    abstract class GroupOperator : Operator
    {
        Group[] groups = new Group[0];

        protected abstract IEnumerable Take(Group[] sides);

        protected override string Culprit =>
            groups.Zip(Inputs, (group, input) => group.First == null ? null : "the group with the row " + input.Latest)
                .FirstOrDefault(text => text != null) ?? "";

        protected sealed override IEnumerable Run(Reader request)
        {
            foreach (Input input in Inputs) input.Start(null);
            while (Inputs[0].Next != Input.Mark.End)
            {
                groups = Array.ConvertAll(Inputs, input => new Group(input));
                for (int side = groups.Length - 1; side >= 0; side--) PassThrough(groups[side].First);
                foreach (object step in Take(groups)) yield return step;
                foreach (Group group in groups) group.End();
            }
        }
    }

    sealed class Reducing : GroupOperator
    {
        IReducer reducer;

        protected override IEnumerable Take(Group[] sides) =>
            EmitAll((reducer = reducer ?? Instantiate<IReducer>()).Reduce(sides[0], Output));
    }

    sealed class Combining : GroupOperator
    {
        ICombiner combiner;
        CombinerMode mode;

        protected override IEnumerable Take(Group[] sides)
        {
            if (combiner == null)
            {
                combiner = Instantiate<ICombiner>();
                mode = combiner.GetType().GetCustomAttribute<SqlUserDefinedCombinerAttribute>()?.Mode ?? CombinerMode.Full;
            }
            // A mode names the sides that each result is made from a row of.
            bool lacksRows = (sides[0].First == null && (mode & CombinerMode.Left) != 0)
                || (sides[1].First == null && (mode & CombinerMode.Right) != 0);
            return EmitAll(lacksRows ? null : combiner.Combine(sides[0], sides[1], Output));
        }
    }

    sealed class Aggregating : GroupOperator
    {
        protected override IEnumerable Take(Group[] sides)
        {
            Output.Values[Produced.Count - 1] = Instantiate<Aggregation>().Over(sides[0]);
            Emit(Output.Values);
            yield return null;
        }
    }
}
