/** Reads projects, and compiles them and a script's expressions into a cache. */
package dev.tarn.dotnet.build;
