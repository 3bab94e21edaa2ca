/** SQL's functions of text. They work on its UTF-8 where it lies, and a character is a code point. */
package dev.tarn.functions.sql.text;
