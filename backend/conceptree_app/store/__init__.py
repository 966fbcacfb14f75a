"""What the service keeps: rows in a database, files in a folder or a bucket.

Each folder is a feature. The modules beside them are what all features share.
"""
