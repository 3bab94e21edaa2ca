/**
 * Where bytes come from and go to: local files, the contract that each remote store implements, and what all stores
 * share, which is retrying, reading ahead and the wording of failures.
 */
package dev.tarn.executor.store;
