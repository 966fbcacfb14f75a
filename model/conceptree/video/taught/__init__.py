"""A checkpoint that was taught steps, by their names and times, in corrected videos."""
