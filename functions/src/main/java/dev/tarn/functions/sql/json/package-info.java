/** SQL's functions of JSON, which is held as text. Jackson's streaming parser reads it, so no tree is built. */
package dev.tarn.functions.sql.json;
