using System;

namespace Microsoft.Analytics.Diagnostics
{
    public static class DiagnosticStream
    {
        public static void WriteLine(string message) => Console.Error.WriteLine(message);
    }
}
