/** Shows what there is to query: the files that a submitted script can reach, and the catalog's tables. */
package dev.tarn.cluster.browse;
