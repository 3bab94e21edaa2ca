/** Input from web servers. */
package dev.tarn.connectors.http;
