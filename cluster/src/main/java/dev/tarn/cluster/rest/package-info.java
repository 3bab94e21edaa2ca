/** The service over HTTP: ADLA's job API and Tarn's additions. It keeps no state. */
package dev.tarn.cluster.rest;
