/** Every accepted job, in a SQLite file under Tarn's home. A change is on disk by the time that its call returns. */
package dev.tarn.cluster.history;
