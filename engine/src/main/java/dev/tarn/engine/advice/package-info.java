/** Predicts a finished job's time and cost on other numbers of AUs, from its report alone. */
package dev.tarn.engine.advice;
