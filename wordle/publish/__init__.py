"""From notebooks to results: `Report`, `wordle reproduce` and the static site."""
