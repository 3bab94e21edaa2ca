/** Hash joins, with an index for inequalities. Keys match if their bits or bytes do, so null keys match each other. */
package dev.tarn.executor.join;
