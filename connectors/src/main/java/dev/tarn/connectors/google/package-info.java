/** Google Cloud Storage. */
package dev.tarn.connectors.google;
