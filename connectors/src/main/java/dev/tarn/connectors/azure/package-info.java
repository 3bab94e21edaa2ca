/** Azure Blob Storage, whose service also reaches the files of Data Lake Storage Gen2. */
package dev.tarn.connectors.azure;
