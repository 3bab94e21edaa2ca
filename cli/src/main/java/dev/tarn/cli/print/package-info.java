/** Prints the results of queries: as the vertices encoded them, or laid out for people from their CSV. */
package dev.tarn.cli.print;
