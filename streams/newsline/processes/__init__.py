"""What Newsline's own processes need: their data folder, their children, their tuning."""
