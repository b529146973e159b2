"""What an experiment found: figures, reports, plots and spreadsheets."""
