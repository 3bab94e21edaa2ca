/** The service itself: its queue, its running jobs and what a restart does with them. It serves no HTTP. */
package dev.tarn.cluster.service;
