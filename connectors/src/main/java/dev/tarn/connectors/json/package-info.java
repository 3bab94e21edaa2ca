/** JSON Lines, and arrays of objects. Jackson parses and generates the text. */
package dev.tarn.connectors.json;
