using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Tarn
{
    /// Finds a job's assemblies by their simple names, whatever version and signature a library was built against.
    static class Assemblies
    {
        static readonly Dictionary<string, string> files = new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);

        public static void Use(IEnumerable<string> paths)
        {
            foreach (string path in paths.Where(path => path.EndsWith(".dll", StringComparison.OrdinalIgnoreCase)))
            {
                try
                {
                    files[AssemblyName.GetAssemblyName(path).Name] = Path.GetFullPath(path);
                }
                catch (BadImageFormatException)
                {
                    // A native library, which its caller loads.
                }
            }
            AppDomain.CurrentDomain.AssemblyResolve += (sender, wanted) => Find(new AssemblyName(wanted.Name).Name);
        }

        static Assembly Find(string name) =>
            AppDomain.CurrentDomain.GetAssemblies().FirstOrDefault(loaded => loaded.GetName().Name == name)
            ?? (files.ContainsKey(name) ? Assembly.LoadFrom(files[name]) : null);

        public static Expression ExpressionIn(string assembly) =>
            (Expression)Find(assembly).GetType("TarnScript.Compiled").GetMethod("Make").Invoke(null, null);

        /// The name is as C# spells it, with a dot before a nested type too.
        public static Type TypeNamed(string name)
        {
            for (int dot = name.Length; dot >= 0; dot = name.LastIndexOf('.', dot - 1))
            {
                string nested = name.Substring(0, dot) + name.Substring(dot).Replace('.', '+');
                Type found = files.Keys.Select(assembly => Find(assembly).GetType(nested)).FirstOrDefault(type => type != null);
                if (found != null) return found;
            }
            throw new TypeLoadException("There is no type " + name + ".");
        }
    }
}
