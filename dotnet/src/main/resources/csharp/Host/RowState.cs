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
    /// Tells whether an extractor can carry anything from row to row. Only three kinds of field outlast a row: static ones, the
    /// extractor's, and the variables from before its loop, which an iterator keeps in fields. If those never change and
    /// hold nothing that can, every other object is one row's own.
    static class RowState
    {
        const BindingFlags OfInstance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly Type[] Unchanging =
        {
            typeof(string), typeof(Encoding), typeof(Regex), typeof(CultureInfo), typeof(Type),
            typeof(IUnstructuredReader), typeof(IUpdatableRow), typeof(ISchema)
        };

        /// Their methods only read the arrays that they are given, but for those named next.
        static readonly Type[] Readers = { typeof(string), typeof(Encoding), typeof(Enumerable), typeof(DateTime), typeof(IUnstructuredReader) };
        static readonly string[] Fillers = { "CopyTo", "GetBytes", "GetChars" };

        /// C# has any variable that a later round could read assigned before the loop.
        public static bool IsCarried(Type extractor, List<Instruction> all, List<Instruction> before, List<Instruction> loop)
        {
            if (all.Any(step => step.Calls(typeof(IUpdatableRow), "Get"))) return true;
            var assigned = new HashSet<FieldInfo>(before.Where(step => step.MayChangeField).Select(step => step.Field));
            var rowsOwn = new HashSet<FieldInfo>(loop.Where(step => step.MayChangeField).Select(step => step.Field));
            var owners = new HashSet<Type>(before.Where(step => step.Member != null).Select(step => step.Member.DeclaringType));
            Func<FieldInfo, bool> isKept = field => field.IsStatic || field.DeclaringType.IsAssignableFrom(extractor) || assigned.Contains(field);

            foreach (Instruction step in all.Except(before).Where(step => step.Field != null && !IsCompilers(step.Field)))
            {
                FieldInfo field = step.Field;
                if (step.MayChangeField && isKept(field)) return true;
                bool lasts = isKept(field) || (owners.Contains(field.DeclaringType) && !rowsOwn.Contains(field));
                if (lasts && !CannotChange(field.FieldType) && !ReadsArray(step)) return true;
            }
            return false;
        }

        static bool IsCompilers(FieldInfo field) => Regex.IsMatch(field.Name, @"^(\$|<\$?>)");

        static bool CannotChange(Type type) =>
            type.IsPrimitive || type.IsEnum || Unchanging.Any(known => known.IsAssignableFrom(type))
            || (type.IsValueType && type.GetFields(OfInstance).All(field => CannotChange(field.FieldType)));

        /// Most extractors keep their delimiters in arrays.
        static bool ReadsArray(Instruction load)
        {
            Type type = load.Field.FieldType;
            Instruction use = type.IsArray && CannotChange(type.GetElementType()) ? load.Consumer() : null;
            return use != null && (use.ReadsArray || use.Calls(typeof(Array), "IndexOf")
                || (Readers.Contains(use.Method?.DeclaringType) && !Fillers.Contains(use.Method.Name)));
        }
    }
}
