package dev.tarn.functions.sql.bind;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a class whose kernels have no answer for an infinite date or timestamp, which a file may hold. They then refuse one. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FiniteTimes {}
