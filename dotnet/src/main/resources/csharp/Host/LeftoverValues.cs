using System;

namespace Tarn
{
    /// A column keeps its value until it is set again, which no later part of a split file could know. An extractor's code
    /// does not show whether it sets each column in each row, so this watches it.
    sealed class LeftoverValues
    {
        readonly Schema schema;
        readonly SplitReader reader;
        /// Where the line starts in which each column was last set. Negative if in none.
        readonly long[] setAt;
        readonly bool[] wasLeftUnset;

        public LeftoverValues(Schema schema, SplitReader reader)
        {
            this.schema = schema;
            this.reader = reader;
            setAt = Array.ConvertAll(schema.Columns, column => -1L);
            wasLeftUnset = new bool[setAt.Length];
        }

        public void NoteSet(int column) => setAt[column] = reader.RowStart;

        public void CheckRow()
        {
            for (int column = 0; column < setAt.Length; column++)
            {
                if (setAt[column] < 0)
                {
                    wasLeftUnset[column] = true;
                }
                else if (setAt[column] != reader.RowStart || (wasLeftUnset[column] && reader.Start > 0))
                {
                    throw new NotSupportedException(
                        $"The column '{schema.Columns[column].Name}' is set in only some rows, and the others keep an earlier row's value. "
                        + "Set it in every row, or read whole files with [SqlUserDefinedExtractor(AtomicFileProcessing = true)].");
                }
            }
        }
    }
}
