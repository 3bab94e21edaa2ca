using System;
using System.Text;
using System.Text.RegularExpressions;

namespace Tarn
{
    /// What a script's expressions have beyond C#.
    public static class Usql
    {
        public sealed class Reference<T> where T : class { }

        public static TResult Let<T, TResult>(T value, Func<T, TResult> body) => body(value);

        // These give a branch a type that its null neighbour fits. The unused parameters carry the constraints.
        public static T? OrNull<T>(T? value) where T : struct => value;

        public static T? OrNull<T>(T value, T? unused = null) where T : struct => value;

        public static T OrNull<T>(T value, Reference<T> unused = null) where T : class => value;

        public static bool Like(string text, string pattern, char? escape = null)
        {
            if (text == null || pattern == null) return false;
            // Only the latest % need ever be retried, so the text between two of them is matched atomically.
            var regex = new StringBuilder(@"\A(?>");
            for (int at = 0; at < pattern.Length; at++)
            {
                char next = pattern[at];
                int close = next == '[' ? pattern.IndexOf(']', at) : -1;
                if (next == escape && at + 1 < pattern.Length) regex.Append(Literal(pattern[++at]));
                else if (next == '%') regex.Append(")(?>.*?");
                else if (next == '_') regex.Append(@"(?>[\uD800-\uDBFF]?.)");
                else if (close < 0) regex.Append(Literal(next));
                else
                {
                    regex.Append('[').Append(pattern.Substring(at + 1, close - at - 1).Replace(@"\", @"\\").Replace("[", @"\[")).Append(']');
                    at = close;
                }
            }
            return Regex.IsMatch(text, regex.Append(@"\z)").ToString(), RegexOptions.Singleline);
        }

        static string Literal(char character) => Regex.Escape(character.ToString());
    }
}
