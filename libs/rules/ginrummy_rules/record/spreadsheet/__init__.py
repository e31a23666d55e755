"""An evening's scores, saved from a spreadsheet as CSV or TSV."""
