/** Mono, and the processes of the host program whose C# is among this module's resources. */
package dev.tarn.dotnet.host;
