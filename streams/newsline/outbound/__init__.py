"""HTTP requests to addresses that others chose: guarded, and limited in time and size."""
