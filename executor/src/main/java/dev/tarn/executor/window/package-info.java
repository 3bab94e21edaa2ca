/**
 * Window functions over sorted rows. The rows are spooled once, and each function reads them through cursors of its
 * own, so a partition may be larger than memory.
 */
package dev.tarn.executor.window;
