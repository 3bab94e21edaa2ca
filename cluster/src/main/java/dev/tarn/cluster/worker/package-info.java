/** A node that runs vertices for a coordinator, keeps what they write, and hands that to whichever node asks. */
package dev.tarn.cluster.worker;
