using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// Tells from an extractor's code whether it gives the same rows when a file is split. U-SQL split only huge files, so many
    /// that skip a header or count lines do not say that they are atomic. In doubt, the file stays whole.
    static class Splitting
    {
        public static bool Suits(Type type)
        {
            if (!typeof(IExtractor).IsAssignableFrom(type)) return false;
            if (type.GetCustomAttribute<SqlUserDefinedExtractorAttribute>()?.AtomicFileProcessing ?? false) return false;
            var code = ReachableCode.Of(type);
            var all = code?.Values.SelectMany(method => method).ToList();
            if (all == null || all.Count(IsSplit) != 1 || all.Any(step => step.Calls(typeof(IUnstructuredReader), "get_BaseStream"))) return false;

            var iterator = code.Single(method => method.Value.Any(IsSplit));
            if (!code.Any(method => IsExtract(method.Key) && OnlyMakes(iterator.Key.DeclaringType, method.Value))) return false;
            List<Instruction> loop = LoopOverRows(iterator.Value);
            return loop != null && !RowState.IsCarried(type, all, iterator.Value.TakeWhile(step => step != loop[0]).ToList(), loop);
        }

        static bool IsSplit(Instruction step) => step.Calls(typeof(IUnstructuredReader), "Split");

        static bool IsExtract(MethodBase method) => (method as MethodInfo)?.GetBaseDefinition().DeclaringType == typeof(IExtractor);

        /// Code that takes the rows from a helper's iterator could count or skip them.
        static bool OnlyMakes(Type iterator, List<Instruction> method)
        {
            var calls = method.Where(step => step.Method != null).ToList();
            return calls.Count == 1 && calls[0].Calls(iterator, ConstructorInfo.ConstructorName);
        }

        /// Null unless the iterator has one foreach over the rows, which yields all that it gives and goes on to the last.
        static List<Instruction> LoopOverRows(List<Instruction> method)
        {
            int split = method.FindIndex(IsSplit);
            int start = method.FindIndex(split, step => step.Calls("GetEnumerator"));
            if (start < 0 || !method[start + 1].Stores) return null;
            if (start > split + 1 && !SkipsByStart(method.GetRange(split + 1, start - split - 1))) return null;
            FieldInfo rows = method[start + 1].Field;
            var advances = Enumerable.Range(1, method.Count - 1).Where(at => method[at].Calls("MoveNext") && method[at - 1].Field == rows).ToList();
            if (advances.Count != 1 || advances[0] < start) return null;

            var loop = method.GetRange(start, advances[0] - start);
            if (loop.Count(IsYield) != method.Count(IsYield) || !loop.Any(IsYield)) return null;
            // Each yield leaves the loop for a while. Any other way out is a break, which would end only its own part of the file.
            return loop.Count(step => step.JumpsPast(method[advances[0]])) > loop.Count(IsYield) ? null : loop;
        }

        /// As in Split().Skip(input.Start == 0 ? 1 : 0).
        static bool SkipsByStart(List<Instruction> steps)
        {
            var calls = steps.Where(step => step.Method != null).ToList();
            return calls.Count == 2 && calls[0].Calls(typeof(IUnstructuredReader), "get_Start") && steps.Last().Calls(typeof(Enumerable), "Skip");
        }

        /// Mono's compiler and Microsoft's each have a name for the field.
        static bool IsYield(Instruction step) => step.Stores && (step.Field?.Name == "$current" || step.Field?.Name == "<>2__current");
    }
}
