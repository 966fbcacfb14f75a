"""What the service keeps: rows in a database, files in a folder or a bucket."""
