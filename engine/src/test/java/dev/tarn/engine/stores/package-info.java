/** Scripts against stores, web servers and databases. Every server is on loopback, and every credential is a dummy. */
package dev.tarn.engine.stores;
