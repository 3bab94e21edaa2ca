using System;

namespace Tarn
{
    /// An expression of the script. The compiler infers its type from the lambda that it is given as.
    public sealed class Expression
    {
        internal Type Type;
        internal Func<object[], object> Body;

        public static Expression Of<T>(Func<object[], T> body) =>
            new Expression { Type = typeof(T), Body = operands => body(operands) };
    }

    /// An expression with its operands: constants, and columns of a row.
    sealed class Call
    {
        public readonly object[] Operands;
        readonly Func<object[], object> body;
        readonly int[] columns;

        public Call(Reader source)
        {
            body = Assemblies.ExpressionIn(source.Text()).Body;
            columns = source.List(source.Int);
            Operands = Array.ConvertAll(columns, column => column < 0 ? Codec.Parse(source).Read(source) : null);
        }

        public object On(object[] row)
        {
            for (int index = 0; index < columns.Length; index++)
            {
                if (columns[index] >= 0) Operands[index] = row[columns[index]];
            }
            return body(Operands);
        }
    }

    /// What AGG stands for. Its columns are the keys, and then the arguments.
    public abstract class Aggregation
    {
        internal abstract object Over(Group group);

        public static Aggregation<TResult> Of<T, TResult>(Func<T> make, Action<T, object[]> accumulate, Func<T, TResult> terminate)
            where T : Microsoft.Analytics.Interfaces.IAggregate =>
            new Aggregation<TResult>(group =>
            {
                T state = make();
                state.Init();
                foreach (Row row in group.Rows) accumulate(state, row.Values);
                return terminate(state);
            });
    }

    public sealed class Aggregation<TResult> : Aggregation
    {
        readonly Func<Group, TResult> fold;

        internal Aggregation(Func<Group, TResult> fold) { this.fold = fold; }

        internal override object Over(Group group) => fold(group);
    }
}
