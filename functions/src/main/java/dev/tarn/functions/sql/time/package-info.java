/** SQL's dates, times, intervals and zones. A TIMESTAMPTZ has the fields that the session's wall clock shows for it. */
package dev.tarn.functions.sql.time;
