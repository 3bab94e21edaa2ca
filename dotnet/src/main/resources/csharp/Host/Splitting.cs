using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;
using Microsoft.Analytics.Interfaces;

namespace Tarn
{
    /// Tells from an extractor's code whether it gives the same rows when a file is split. U-SQL split only huge files, so many
    /// that skip a header or count lines do not say that they are atomic. In doubt, the file stays whole.
    static class Splitting
    {
        const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly Type[] Unchanging =
            { typeof(string), typeof(Encoding), typeof(Regex), typeof(CultureInfo), typeof(IUnstructuredReader), typeof(IUpdatableRow), typeof(ISchema) };

        public static bool Suits(Type type)
        {
            if (!typeof(IExtractor).IsAssignableFrom(type)) return false;
            if (type.GetCustomAttribute<SqlUserDefinedExtractorAttribute>()?.AtomicFileProcessing ?? false) return false;
            var methods = Description.Lineage(type).TakeWhile(parent => parent != typeof(IExtractor)).SelectMany(MethodsOf)
                .Select(method => Instruction.In(method).ToList()).ToList();
            var all = methods.SelectMany(method => method).ToList();
            if (!all.Any(IsSplit) || all.Any(step => step.Calls(typeof(IUnstructuredReader), "get_BaseStream"))) return false;
            return all.Any(step => step.Calls(typeof(IUnstructuredReader), "get_Start"))
                || (all.Count(IsSplit) == 1 && TakesEachRowByItself(methods.Single(method => method.Any(IsSplit)), all));
        }

        /// Iterators and lambdas are in nested types. Constructors are left out, since they run before any row.
        static IEnumerable<MethodInfo> MethodsOf(Type type) => type.GetMethods(Declared).Concat(type.GetNestedTypes(Declared).SelectMany(MethodsOf));

        static bool IsSplit(Instruction step) => step.Calls(typeof(IUnstructuredReader), "Split");

        /// Whether the method is an iterator whose one foreach over the rows yields all that it gives, and carries nothing from
        /// row to row. An iterator's variables are fields, and C# has any that a later round could read assigned before the loop.
        static bool TakesEachRowByItself(List<Instruction> method, List<Instruction> all)
        {
            int start = method.FindIndex(IsSplit);
            if (start + 2 >= method.Count || !method[start + 1].Calls("GetEnumerator") || !method[start + 2].Stores) return false;
            FieldInfo rows = method[start + 2].Field;
            var advances = Enumerable.Range(1, method.Count - 1).Where(at => method[at].Calls("MoveNext") && method[at - 1].Field == rows).ToList();
            if (advances.Count != 1 || advances[0] < start) return false;

            var loop = method.GetRange(start, advances[0] - start);
            if (loop.Count(IsYield) != method.Count(IsYield) || !loop.Any(IsYield)) return false;
            // Each yield leaves the loop for a while. Any other way out is a break, which would end only its own part of the file.
            if (loop.Count(step => step.JumpsPast(method[advances[0]])) > loop.Count(IsYield)) return false;

            var before = method.Take(start).ToList();
            var carried = new HashSet<FieldInfo>(StoredBy(before));
            if (StoredBy(all.Except(before)).Any(field => carried.Contains(field) || !IsGenerated(field.DeclaringType))) return false;
            var rowsOwn = new HashSet<FieldInfo>(StoredBy(loop));
            return VariablesOf(all).All(field => rowsOwn.Contains(field) || CannotRemember(field.FieldType));
        }

        /// Mono's compiler and Microsoft's each have a name for the field.
        static bool IsYield(Instruction step) => step.Stores && (step.Field?.Name == "$current" || step.Field?.Name == "<>2__current");

        static IEnumerable<FieldInfo> StoredBy(IEnumerable<Instruction> code) => VariablesOf(code.Where(step => step.Stores));

        /// Without the fields that a compiler adds for itself.
        static IEnumerable<FieldInfo> VariablesOf(IEnumerable<Instruction> code) =>
            code.Select(step => step.Field).Where(field => field != null && !Regex.IsMatch(field.Name, @"^(\$|<\$?>)"));

        static bool IsGenerated(Type type) => type.Name.StartsWith("<", StringComparison.Ordinal);

        /// Arrays count, since those that extractors keep are their delimiters.
        static bool CannotRemember(Type type) => type.IsValueType || type.IsArray || Unchanging.Any(known => known.IsAssignableFrom(type));
    }
}
