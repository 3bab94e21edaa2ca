package dev.tarn.functions.dotnet.text;

import dev.tarn.core.runtime.Member;
import org.apache.commons.codec.digest.DigestUtils;

/** The hashes that scripts make keys and pseudonyms with. */
public final class Hashes {
    private Hashes() {}

    /** A HashAlgorithm, by the JDK's name for it. */
    public record Algorithm(String name) {}

    @Member(
            value = {"static HashAlgorithm MD5.Create()", "static HashAlgorithm MD5CryptoServiceProvider.new()"},
            total = true)
    public static Algorithm md5() {
        return new Algorithm("MD5");
    }

    @Member(
            value = {"static HashAlgorithm SHA1.Create()", "static HashAlgorithm SHA1Managed.new()"},
            total = true)
    public static Algorithm sha1() {
        return new Algorithm("SHA-1");
    }

    @Member(
            value = {"static HashAlgorithm SHA256.Create()", "static HashAlgorithm SHA256Managed.new()"},
            total = true)
    public static Algorithm sha256() {
        return new Algorithm("SHA-256");
    }

    @Member(
            value = {"static HashAlgorithm SHA512.Create()", "static HashAlgorithm SHA512Managed.new()"},
            total = true)
    public static Algorithm sha512() {
        return new Algorithm("SHA-512");
    }

    @Member("byte[] HashAlgorithm.ComputeHash(byte[] buffer)")
    public static byte[] compute(Algorithm algorithm, byte[] bytes) {
        return DigestUtils.getDigest(algorithm.name()).digest(bytes);
    }
}
