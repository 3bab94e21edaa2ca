/** The SQL shell: its line editor, history and completion. It leaves the running of statements to a {@link Database}. */
package dev.tarn.cli.shell;
