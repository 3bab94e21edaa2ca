/**
 * Types SQL's calls: it chooses an overload, converts the arguments, and gives the scalar IR. It knows no syntax and no plan. A
 * call that cannot be typed throws a {@code JobFailure}, to which the caller adds its place.
 */
package dev.tarn.functions.sql.bind;
