package dev.tarn.dotnet.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.foreign.ForeignCompiler;
import dev.tarn.dotnet.host.Protocol;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/** The C# that is Tarn's own, among the resources: the API that user code is written to, and the host. */
final class HostSources {
    /** Each assembly may use those before it. */
    static final List<ForeignCompiler.Library> ASSEMBLIES = List.of(
            assembly("Microsoft.Analytics.Types.dll", "Types", "SqlArray SqlMap"),
            assembly(
                    "Microsoft.Analytics.Interfaces.dll",
                    "Interfaces",
                    "Aggregates DiagnosticStream Operators Rows UserTypes"),
            assembly(Protocol.PROGRAM, "Host", """
                    Assemblies Codec CompositeCodecs Description Expression Extraction Failure GroupOperators Input InputStream Instruction LeftoverValues Operator Outputting Pipe Program
                    ReachableCode Reader Row RowOperators RowState ScalarCodecs Schema Splitting Usql Writer
                    """));

    private HostSources() {}

    private static ForeignCompiler.Library assembly(String file, String folder, String names) {
        return new ForeignCompiler.Library(
                file,
                Stream.of(StringUtils.split(names))
                        .map(name -> "csharp/" + folder + "/" + name + ".cs")
                        .map(name -> new ForeignCompiler.Source(
                                name,
                                Uncheck.get(() ->
                                        IOUtils.resourceToString(name, UTF_8, HostSources.class.getClassLoader()))))
                        .toList(),
                Map.of());
    }

    /** A class from which the host gets the expression. Its namespaces are declared too, since a script may name one that .NET lacks. */
    static String around(String expression, List<String> namespaces) {
        return """
                using System; using System.Collections.Generic; using System.Globalization; using System.IO; using System.Linq;
                using System.Text; using System.Text.RegularExpressions;
                using Microsoft.Analytics.Interfaces; using Microsoft.Analytics.Types.Sql;
                %s
                namespace TarnScript
                {
                    %s
                    public static class Compiled
                    {
                        public static global::Tarn.Expression Make() => global::Tarn.Expression.Of(%s => %s);
                    }
                }
                """.formatted(
                namespaces.stream().map(name -> "namespace " + name + " { }").collect(Collectors.joining(" ")),
                namespaces.stream().map(name -> "using global::" + name + ";").collect(Collectors.joining(" ")),
                ForeignCompiler.OPERANDS,
                expression);
    }
}
