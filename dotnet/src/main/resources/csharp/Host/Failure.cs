using System;
using System.Collections;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Tarn
{
    /// Says what user code threw, and from which of its lines.
    static class Failure
    {
        public const int MostValues = 30;
        const int LongestValue = 120;

        public static string Explain(Exception thrown)
        {
            while ((thrown is TargetInvocationException || thrown is TypeInitializationException) && thrown.InnerException != null)
            {
                thrown = thrown.InnerException;
            }
            Exception root = thrown.GetBaseException();
            return $"It threw {thrown.GetType().Name}{PlaceOf(thrown)}: {thrown.Message}"
                + (root == thrown ? "" : $" (caused by {root.GetType().Name}: {root.Message})");
        }

        /// Only user code has lines. A DLL that came without them is named by its method.
        static string PlaceOf(Exception thrown)
        {
            StackFrame[] frames = new StackTrace(thrown, true).GetFrames() ?? new StackFrame[0];
            StackFrame line = frames.FirstOrDefault(frame => frame.GetFileLineNumber() > 0 && IsUsers(frame.GetMethod()));
            if (line != null) return $" at {Path.GetFileName(line.GetFileName())}:{line.GetFileLineNumber()}";
            MethodBase method = frames.Select(frame => frame.GetMethod()).FirstOrDefault(IsUsers);
            return method == null ? "" : $" in {method.DeclaringType.FullName}.{method.Name}";
        }

        static bool IsUsers(MethodBase method) =>
            method?.DeclaringType != null && !new[] { "System", "Mono", "Tarn", "TarnScript", "Microsoft.Analytics.Types" }
                .Any(space => method.DeclaringType.FullName.StartsWith(space + ".", StringComparison.Ordinal));

        /// It runs no user code, which could fail in its turn.
        public static string Show(object value)
        {
            var text = value as string;
            if (text != null) return "\"" + (text.Length > LongestValue ? text.Substring(0, LongestValue) + "…" : text) + "\"";
            return value == null ? "null" : ScalarCodecs.Types.ContainsValue(value.GetType()) && !(value is IEnumerable) ? value.ToString() : "…";
        }
    }
}
