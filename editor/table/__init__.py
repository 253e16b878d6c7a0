"""Many objects side by side: columns, filters, edits of many cells, and the text that spreadsheets exchange."""
