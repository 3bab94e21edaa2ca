/** What Tarn asks of another runtime, which compiles and runs a script's code in processes of its own. */
package dev.tarn.core.foreign;
