/** Workbooks in {@code .xlsx} form. fastexcel streams their cells. */
package dev.tarn.connectors.excel;
