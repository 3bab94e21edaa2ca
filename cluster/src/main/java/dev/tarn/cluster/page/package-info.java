/** The page, which fetches nothing from elsewhere, and the files of a job that it shows. */
package dev.tarn.cluster.page;
