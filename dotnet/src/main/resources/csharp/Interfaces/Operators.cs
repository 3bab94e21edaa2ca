using System;
using System.Collections.Generic;

namespace Microsoft.Analytics.Interfaces
{
    public abstract class IUserDefinedOperator { }

    public abstract class IExtractor : IUserDefinedOperator
    {
        public abstract IEnumerable<IRow> Extract(IUnstructuredReader input, IUpdatableRow output);
    }

    public abstract class IOutputter : IUserDefinedOperator
    {
        public abstract void Output(IRow input, IUnstructuredWriter output);
        public virtual void Close() { }
    }

    public abstract class IProcessor : IUserDefinedOperator
    {
        public abstract IRow Process(IRow input, IUpdatableRow output);
    }

    public abstract class IApplier : IUserDefinedOperator
    {
        public abstract IEnumerable<IRow> Apply(IRow input, IUpdatableRow output);
    }

    public abstract class IReducer : IUserDefinedOperator
    {
        public abstract IEnumerable<IRow> Reduce(IRowset input, IUpdatableRow output);
    }

    public abstract class ICombiner : IUserDefinedOperator
    {
        public abstract IEnumerable<IRow> Combine(IRowset left, IRowset right, IUpdatableRow output);

        public virtual IEnumerable<IRow> Combine(List<IRowset> inputs, IUpdatableRow output) =>
            Combine(inputs[0], inputs[1], output);
    }

    public enum CombinerMode { Full, Left, Right, Inner }

    public sealed class SqlUserDefinedExtractorAttribute : Attribute { public bool AtomicFileProcessing { get; set; } }

    public sealed class SqlUserDefinedOutputterAttribute : Attribute { public bool AtomicFileProcessing { get; set; } }

    public sealed class SqlUserDefinedProcessorAttribute : Attribute { }

    public sealed class SqlUserDefinedApplierAttribute : Attribute { }

    public sealed class SqlUserDefinedReducerAttribute : Attribute { public bool IsRecursive { get; set; } }

    public sealed class SqlUserDefinedCombinerAttribute : Attribute { public CombinerMode Mode { get; set; } }

    public sealed class SqlUserDefinedAggregateAttribute : Attribute { public bool IsRecursive { get; set; } }
}
