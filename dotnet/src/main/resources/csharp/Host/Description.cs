using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.Analytics.Interfaces;
using Microsoft.Analytics.Types.Sql;

namespace Tarn
{
    /// Tells the binder an expression's type, the operator that it is if any, and whether files may be split for it.
    static class Description
    {
        public static Writer Of(Type type)
        {
            Type contract = Lineage(type).FirstOrDefault(parent => parent.BaseType == typeof(IUserDefinedOperator));
            return Write(new Writer(), type).Text(contract?.Name ?? "").Byte((byte)(Splitting.Suits(type) ? 1 : 0));
        }

        public static IEnumerable<Type> Lineage(Type type)
        {
            for (; type != null; type = type.BaseType) yield return type;
        }

        public static string NameOf(Type type) =>
            Nullable.GetUnderlyingType(type) != null ? NameOf(Nullable.GetUnderlyingType(type)) + "?"
            : !type.IsGenericType ? type.FullName.Replace('+', '.')
            : type.Name.Split('`')[0] + "<" + string.Join(", ", type.GenericTypeArguments.Select(NameOf)) + ">";

        static Writer Write(Writer target, Type type)
        {
            Type plain = Nullable.GetUnderlyingType(type) ?? type;
            string kind = KindOf(plain);
            Type[] parts = kind == "CLASS" ? ColumnsOf(plain) : plain.GenericTypeArguments;
            target.Text(kind).Text(NameOf(plain)).Byte((byte)(plain != type ? 1 : 0)).Int(parts.Length);
            return parts.Aggregate(target, Write);
        }

        static string KindOf(Type type) =>
            ScalarCodecs.Types.FirstOrDefault(scalar => scalar.Value == type).Key
            ?? (Is(type, typeof(SqlArray<>)) ? "ARRAY"
                : Is(type, typeof(SqlMap<,>)) && CanBeNull(type.GenericTypeArguments[1]) ? "MAP"
                : !type.IsGenericType && type.IsDefined(typeof(SqlUserDefinedTypeAttribute), false) ? "USER_DEFINED"
                : "CLASS");

        static bool Is(Type type, Type definition) => type.IsGenericType && type.GetGenericTypeDefinition() == definition;

        static bool CanBeNull(Type type) => !type.IsValueType || Nullable.GetUnderlyingType(type) != null;

        /// What an aggregate gives, or what EXPLODE would make of a sequence.
        static Type[] ColumnsOf(Type type)
        {
            if (Is(type, typeof(Aggregation<>))) return type.GenericTypeArguments;
            Type item = type.GetInterfaces().Concat(new[] { type })
                .FirstOrDefault(view => Is(view, typeof(IEnumerable<>)))?.GenericTypeArguments[0];
            if (item == null) return Type.EmptyTypes;
            bool spreads = Is(item, typeof(KeyValuePair<,>)) || (item.GenericTypeArguments.Length > 1 && item.Name.StartsWith("Tuple`"));
            Type[] columns = spreads ? item.GenericTypeArguments : new[] { item };
            return columns.All(column => KindOf(Nullable.GetUnderlyingType(column) ?? column) != "CLASS") ? columns : Type.EmptyTypes;
        }
    }
}
