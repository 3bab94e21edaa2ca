package dev.tarn.core.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method a function of SQL, under one or more signatures. The reference is written from these.
 *
 * <pre>
 * VARCHAR substring|substr(VARCHAR text, BIGINT start)   with a second name
 * T list_extract(T[] list, BIGINT index)                 T, U, K and V are each the common type of their arguments
 * ANY coalesce(ANY value...)                             ANY, DECIMAL, STRUCT and LAMBDA take their arguments as they are
 * INTEGRAL abs(INTEGRAL value)                           one for each integer type of up to 64 bits
 * BIGINT $add(BIGINT left, BIGINT right)                 with a $, only other functions can call it
 * </pre>
 *
 * <p>A method that returns an {@code Expr} is a macro, which is called once, when the query is bound. Any other is a kernel,
 * which is called for each row. A kernel takes and gives a value as a column holds it, which is a primitive or {@code Bytes},
 * or else as {@code Boxing} makes it. Its result is null if an argument is, unless that parameter is {@code @Nullable}, and may
 * otherwise be null only if the method is. After its arguments it may take the {@link CallSite}. A {@code long} serves for the
 * bits of any type of fixed width, and a {@code double} for a FLOAT.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SqlFunction {
    String[] value();

    /** A sentence for the reference. One overload's is enough. */
    String doc() default "";

    /** Whether a kernel never throws. */
    boolean total() default false;

    /** Whether it is the kernel that takes the element or field at a place, from 1. A reader may do that instead. */
    boolean takesPart() default false;

    /** Whether a kernel must be called for each row, even with constant arguments. */
    boolean random() default false;
}
