/** A submitted job as plain values, which the service and its clients share. */
package dev.tarn.cluster.job;
