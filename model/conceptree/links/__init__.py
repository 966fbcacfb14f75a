"""A link to a video, fetched by yt-dlp without reaching the machine's own network."""
