"""A video as instructions to follow: amounts scaled and turned metric, and times as timers."""
