/** SQL's functions of lists, structs and maps. They work on the encoded parts, and box only what a lambda is given. */
package dev.tarn.functions.sql.nested;
