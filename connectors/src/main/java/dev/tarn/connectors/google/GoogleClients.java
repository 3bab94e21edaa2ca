package dev.tarn.connectors.google;

import com.google.auth.Credentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.NoCredentials;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import com.google.cloud.storage.HttpStorageOptions;
import com.google.cloud.storage.MultipartUploadClient;
import com.google.cloud.storage.MultipartUploadSettings;
import dev.tarn.executor.store.Bucket;
import dev.tarn.executor.store.StoreFailure;
import dev.tarn.executor.store.StoreOptions;
import dev.tarn.executor.store.Variables;
import java.io.IOException;

/** Sets the SDK up. */
final class GoogleClients {
    private static final String EMULATOR = "STORAGE_EMULATOR_HOST";

    private GoogleClients() {}

    static Bucket open(String bucket, StoreOptions options, Variables environment) throws IOException {
        String endpoint = options.endpointOr(environment, EMULATOR).orElse("https://storage.googleapis.com");
        boolean anonymous = options.anonymous()
                || (options.endpoint().isEmpty() && environment.find(EMULATOR).isPresent());
        int timeout = (int) StoreOptions.TIMEOUT.toMillis();
        HttpStorageOptions sdk = HttpStorageOptions.newBuilder()
                .setHost(endpoint)
                .setCredentials(anonymous ? NoCredentials.getInstance() : credentials())
                // Objects belong to no project. With none given, the SDK would go and look for one.
                .setProjectId("")
                .setRetrySettings(ServiceOptions.getNoRetrySettings())
                .setTransportOptions(HttpTransportOptions.newBuilder()
                        .setConnectTimeout(timeout)
                        .setReadTimeout(timeout)
                        .build())
                .build();
        return new GoogleBucket(
                sdk.getService(),
                MultipartUploadClient.create(MultipartUploadSettings.of(sdk)),
                bucket,
                endpoint + "/" + bucket);
    }

    private static Credentials credentials() throws StoreFailure {
        try {
            return GoogleCredentials.getApplicationDefault();
        } catch (IOException | IllegalArgumentException e) {
            throw noCredentials();
        }
    }

    static StoreFailure noCredentials() {
        return StoreFailure.noCredentials(
                "Google", "Set GOOGLE_APPLICATION_CREDENTIALS, or run gcloud auth application-default login.");
    }
}
