/** Amazon S3, and stores that speak its protocol. */
package dev.tarn.connectors.s3;
