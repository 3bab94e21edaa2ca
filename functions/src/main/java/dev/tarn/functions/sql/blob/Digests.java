package dev.tarn.functions.sql.blob;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Structs;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Hashes. */
public final class Digests {
    private Digests() {}

    @SqlFunction(
            value = {"VARCHAR md5(VARCHAR text)", "VARCHAR md5(BLOB bytes)"},
            total = true,
            doc = "The MD5 hash, in hexadecimal.")
    public static String md5(Bytes bytes, CallSite site) {
        return digest(bytes, site.state(unused -> DigestUtils.getDigest("MD5")));
    }

    @SqlFunction(
            value = {"VARCHAR sha1|sha(VARCHAR text)", "VARCHAR sha1|sha(BLOB bytes)"},
            total = true,
            doc = "The SHA-1 hash, in hexadecimal.")
    public static String sha1(Bytes bytes, CallSite site) {
        return digest(bytes, site.state(unused -> DigestUtils.getDigest("SHA-1")));
    }

    @SqlFunction(
            value = {"VARCHAR sha256(VARCHAR text)", "VARCHAR sha256(BLOB bytes)"},
            total = true,
            doc = "The SHA-256 hash, in hexadecimal.")
    public static String sha256(Bytes bytes, CallSite site) {
        return digest(bytes, site.state(unused -> DigestUtils.getDigest("SHA-256")));
    }

    @SqlFunction(
            value = {"VARCHAR sha2(VARCHAR text, INTEGER bits)", "VARCHAR sha2(BLOB bytes, INTEGER bits)"},
            doc = "The SHA-2 hash of 224, 256, 384 or 512 bits, in hexadecimal.")
    public static String sha2(Bytes bytes, int bits, CallSite site) {
        if (bits != 224 && bits != 256 && bits != 384 && bits != 512) {
            throw SqlErrors.invalid("SHA-2 has no hash of " + bits + " bits.", "Use 224, 256, 384 or 512.");
        }
        return digest(bytes, site.prepared(site.newResult().append("SHA-" + bits), DigestUtils::getDigest));
    }

    private static String digest(Bytes bytes, MessageDigest digest) {
        digest.update(bytes.array(), 0, bytes.length());
        return HexFormat.of().formatHex(digest.digest());
    }

    @SqlFunction(
            value = {"BIGINT crc32(VARCHAR text)", "BIGINT crc32(BLOB bytes)"},
            total = true,
            doc = "The CRC-32 checksum.")
    public static long crc32(Bytes bytes) {
        var checksum = new CRC32();
        checksum.update(bytes.array(), 0, bytes.length());
        return checksum.getValue();
    }

    @SqlFunction(
            value = "UBIGINT hash(ANY value...)",
            doc =
                    "A quick hash, never null. Equal values of one type have equal hashes, but not the ones that other engines give.")
    public static Expr hash(Invocation call) {
        return call.call(
                "$hash",
                call.call(
                        "$sort_key", Structs.rowOf(call.operands()), Expr.Constant.of(false), Expr.Constant.of(false)));
    }

    @SqlFunction(value = "UBIGINT $hash(ANY key)", total = true)
    public static long hash(@Nullable Bytes key) {
        // Reversed, since rows are dealt into buckets by the same hash, and a sample by this one must not leave any
        // empty.
        return key == null ? 0 : Long.reverse(Words.hash(key.array(), 0, key.length()));
    }
}
