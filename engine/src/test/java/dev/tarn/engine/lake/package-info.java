/** Delta and Iceberg tables, which those projects' own libraries write as the tests run. */
package dev.tarn.engine.lake;
