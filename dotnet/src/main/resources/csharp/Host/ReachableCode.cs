using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Microsoft.Analytics.Interfaces;
using Microsoft.Analytics.Types.Sql;

namespace Tarn
{
    /// Finds the user's methods that an operator can run once it has been made, in whichever class or assembly they are.
    static class ReachableCode
    {
        const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly Assembly[] Known = { typeof(object).Assembly, typeof(IExtractor).Assembly, typeof(SqlArray<>).Assembly };

        /// Through these, code reaches methods and fields that it does not name.
        static readonly Type[] Indirect =
            { typeof(MethodBase), typeof(FieldInfo), typeof(PropertyInfo), typeof(Activator), typeof(AppDomain), typeof(CallSite) };

        /// Null if they cannot all be told.
        public static Dictionary<MethodBase, List<Instruction>> Of(Type type)
        {
            var code = new Dictionary<MethodBase, List<Instruction>>();
            var types = new HashSet<Type> { type };
            var waiting = new Queue<MethodBase>(VirtualMethodsOf(type));
            while (waiting.Count > 0)
            {
                MethodBase method = AsDeclared(waiting.Dequeue());
                if (code.ContainsKey(method)) continue;
                code[method] = Instruction.In(method).ToList();
                foreach (MemberInfo member in code[method].Select(step => step.Member).Where(member => member?.DeclaringType != null))
                {
                    Type owner = member.DeclaringType;
                    if (Indirect.Any(known => known.IsAssignableFrom(owner))) return null;
                    if (!IsUsers(owner)) continue;
                    if (member is MethodBase) waiting.Enqueue((MethodBase)member);
                    // A call through an interface, or from .NET's own code, can end in any of these.
                    if (types.Add(owner)) VirtualMethodsOf(owner).ForEach(waiting.Enqueue);
                }
            }
            return code;
        }

        static bool IsUsers(Type type) => !type.IsArray && !type.Assembly.GlobalAssemblyCache && !Known.Contains(type.Assembly);

        static List<MethodInfo> VirtualMethodsOf(Type type) =>
            Description.Lineage(type).TakeWhile(IsUsers).SelectMany(parent => parent.GetMethods(Declared)).Where(method => method.IsVirtual).ToList();

        /// Without type arguments, of which a recursive method can make any number.
        static MethodBase AsDeclared(MethodBase method) => method.Module.ResolveMethod(method.MetadataToken);
    }
}
