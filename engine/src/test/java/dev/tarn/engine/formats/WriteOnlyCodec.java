package dev.tarn.engine.formats;

import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Lets the Parquet library write without Hadoop's codecs. */
interface WriteOnlyCodec extends CompressionCodecFactory, CompressionCodecFactory.BytesInputCompressor {
    @Override
    default BytesInputCompressor getCompressor(CompressionCodecName codec) {
        return this;
    }

    @Override
    default BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException();
    }

    @Override
    default void release() {}
}
