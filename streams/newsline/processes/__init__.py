"""Support for Newsline's own processes: the data folder, child processes and tuning."""
