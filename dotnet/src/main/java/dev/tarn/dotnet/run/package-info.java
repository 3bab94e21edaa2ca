/** A vertex's operators, extractors and outputters, whose work a host process does. */
package dev.tarn.dotnet.run;
