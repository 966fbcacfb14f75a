"""See the structure of a demonstration: `conceptree.analyze("pasta.mp4")`."""
